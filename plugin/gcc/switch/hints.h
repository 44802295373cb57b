// Applies __builtin_expect_with_probability to switches.

#ifndef SWITCHLOWER_GCC_SWITCH_HINTS_H
#define SWITCHLOWER_GCC_SWITCH_HINTS_H

#include "gcc/gcc_api.h"

namespace switchlower
{

bool has_guessed_profile (function *fn);
void apply_hints (function *fn);

} // namespace switchlower

#endif
