// Puts code in front of a scanner's load that skips the rounds which only step
// on.

#ifndef SWITCHLOWER_GCC_LOOPS_EMIT_H
#define SWITCHLOWER_GCC_LOOPS_EMIT_H

#include "gcc/loops/scanner.h"

namespace switchlower::loops
{

// Leaves the SSA form and the loop tree to be repaired.
void emit_skip (const scanner &loop, const skip_plan &planned);

} // namespace switchlower::loops

#endif
