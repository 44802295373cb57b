// From a GIMPLE switch to a problem.

#ifndef SWITCHLOWER_GCC_SWITCH_READ_H
#define SWITCHLOWER_GCC_SWITCH_READ_H

#include "core/ir/settings.h"

#include "gcc/analysis/index.h"
#include "gcc/analysis/loop.h"
#include "gcc/switch/site.h"

namespace switchlower
{

// Only which arm each key reaches.
switch_site read_cases (gswitch *stmt, const index_facts &index);

// With the weights, the loop and the families too.
switch_site read_switch (gswitch *stmt, const index_facts &index,
                         const loop_survey &loops, const settings &options,
                         const machine &cpu);

// Whether BLOCK does nothing but promise that it is never reached.
bool is_never_reached (basic_block block);

} // namespace switchlower

#endif
