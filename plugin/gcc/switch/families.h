// Finds the arms of a switch that one piece of code can serve.

#ifndef SWITCHLOWER_GCC_SWITCH_FAMILIES_H
#define SWITCHLOWER_GCC_SWITCH_FAMILIES_H

#include "core/ir/plan.h"
#include "core/ir/settings.h"

#include "gcc/switch/site.h"

namespace switchlower
{

// Fills in the families of SITE, whose arms and loop are known.
void find_families (switch_site &site, const machine &cpu,
                    const settings &options);
// The same for arms that BRANCH leads to by INDEX.  An arm may have no entry.
void find_families (switch_site &site, const gimple *branch, tree index,
                    const machine &cpu, const settings &options);

// Remarks on the fields and structs that the plan ROOT looks up.
void report_shared_arms (const switch_site &site, const node &root);

} // namespace switchlower

#endif
