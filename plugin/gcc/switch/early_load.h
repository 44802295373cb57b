// Reads a hash's second table while its key is on the way, on a processor that
// would stand still for each load in turn.

#ifndef SWITCHLOWER_GCC_SWITCH_EARLY_LOAD_H
#define SWITCHLOWER_GCC_SWITCH_EARLY_LOAD_H

#include "gcc/gcc_api.h"

namespace switchlower
{

bool wants_early_loads (function *fn);
void load_before_key_checks (function *fn);

} // namespace switchlower

#endif
