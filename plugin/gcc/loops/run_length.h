// Emits the search for the end of a run.

#ifndef SWITCHLOWER_GCC_LOOPS_RUN_LENGTH_H
#define SWITCHLOWER_GCC_LOOPS_RUN_LENGTH_H

#include "gcc/loops/scanner.h"

namespace switchlower::loops
{

// The number of rounds that step on from CURSOR, which is the address of LOOP's
// load as an integer.
tree emit_run_length (builder &code, const scanner &loop,
                      const skip_plan &planned, tree cursor);

} // namespace switchlower::loops

#endif
