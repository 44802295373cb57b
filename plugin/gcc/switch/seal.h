// Keeps our jump tables free of range checks up to the end of GIMPLE.

#ifndef SWITCHLOWER_GCC_SWITCH_SEAL_H
#define SWITCHLOWER_GCC_SWITCH_SEAL_H

#include "gcc/gcc_api.h"

namespace switchlower
{

bool may_seal (function *fn);
void seal_jumps (function *fn);

} // namespace switchlower

#endif
