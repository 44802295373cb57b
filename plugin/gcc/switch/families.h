// Finds the arms of a switch that one piece of code can serve.

#ifndef SWITCHLOWER_GCC_SWITCH_FAMILIES_H
#define SWITCHLOWER_GCC_SWITCH_FAMILIES_H

#include "core/ir/settings.h"

#include "gcc/switch/site.h"

namespace switchlower
{

// Fills in the families of SITE, whose arms and loop are known.
void find_families (switch_site &site, const machine &cpu,
                    const settings &options);

} // namespace switchlower

#endif
