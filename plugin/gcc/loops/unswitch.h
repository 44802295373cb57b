// Takes a switch out of a loop that does not change its index.

#ifndef SWITCHLOWER_GCC_LOOPS_UNSWITCH_H
#define SWITCHLOWER_GCC_LOOPS_UNSWITCH_H

#include "gcc/gcc_api.h"

namespace switchlower
{

bool has_invariant_switches (function *fn);
void unswitch_loops (function *fn);

} // namespace switchlower

#endif
