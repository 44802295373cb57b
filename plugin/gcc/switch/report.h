// Shows the user a switch's plan: the dump, -fopt-info, the graph and the
// record.

#ifndef SWITCHLOWER_GCC_SWITCH_REPORT_H
#define SWITCHLOWER_GCC_SWITCH_REPORT_H

#include "gcc/analysis/permissions.h"
#include "gcc/support/records.h"
#include "gcc/switch/site.h"

namespace switchlower
{

void register_reports (const char *plugin_name);

// Call this while the switch still stands.
void report_plan (const switch_site &site, const permissions &allowed,
                  const target &platform, const outcome &planned);

// For a switch that GCC is to lower because PLANNED would do no better.
void report_no_gain (const switch_site &site, const permissions &allowed,
                     const target &platform, const outcome &planned);

// For a switch that GCC is to lower.
void report_left (const gswitch *stmt, const std::string &reason,
                  const std::string &advice = {});

} // namespace switchlower

#endif
