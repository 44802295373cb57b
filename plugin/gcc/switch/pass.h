// The passes that lower switches: each reads, plans, proves and emits.

#ifndef SWITCHLOWER_GCC_SWITCH_PASS_H
#define SWITCHLOWER_GCC_SWITCH_PASS_H

#include "gcc/gcc_api.h"

namespace switchlower
{

// Carrying a huge switch through the optimiser costs far more time than the
// optimiser could win, so one that becomes a table is lowered early.
bool has_huge_switches (function *fn);
void lower_huge_switches (function *fn);

void lower_optimising (function *fn);
void lower_plainly (function *fn);

// Whether GCC's own passes are to run.
bool may_convert_switches (function *fn);
bool has_switches_left (function *fn);

} // namespace switchlower

#endif
