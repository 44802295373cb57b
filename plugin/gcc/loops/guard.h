// Emits what is checked before the end of a run is looked for.

#ifndef SWITCHLOWER_GCC_LOOPS_GUARD_H
#define SWITCHLOWER_GCC_LOOPS_GUARD_H

#include "gcc/loops/scanner.h"

namespace switchlower::loops
{

// As odds, for the layout of the blocks.
constexpr double nearly_sure = 50;

// Goes on in a new block, at these ODDS.
void require (builder &code, const condition &holds, double odds,
              basic_block otherwise);

// Goes on only if LANES bytes from the integer ADDRESS lie in one page.
void require_page (builder &code, tree address, unsigned lanes,
                   basic_block otherwise);

// BYTE is unsigned.
condition is_among (builder &code, const byte_set &bytes, tree byte);

// Goes to UNSKIPPED unless the byte at CURSOR is one that the plan skips from,
// and what was supposed of LOOP is so.
void emit_guard (builder &code, const scanner &loop, const skip_plan &planned,
                 tree cursor, basic_block unskipped);

} // namespace switchlower::loops

#endif
