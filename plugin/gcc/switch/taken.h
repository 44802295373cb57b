// Lays a plan's tests out for a processor that expects branches to be taken.

#ifndef SWITCHLOWER_GCC_SWITCH_TAKEN_H
#define SWITCHLOWER_GCC_SWITCH_TAKEN_H

#include "gcc/gcc_api.h"

namespace switchlower
{

bool wants_tests_taken (function *fn);
void take_likely_sides (function *fn);

} // namespace switchlower

#endif
