// The report of report=DIR.  Every client says here what became of each of its
// sites, while the site's statement still stands.  KIND is a word such as
// "switch".

#ifndef SWITCHLOWER_GCC_SUPPORT_RECORDS_H
#define SWITCHLOWER_GCC_SUPPORT_RECORDS_H

#include "core/ir/plan.h"
#include "report/record.h"

#include "gcc/support/sites.h"

namespace switchlower
{

// Reports an error and returns false if a report is wanted but cannot be made.
bool register_records (const char *plugin_name);

// Only for sparing work: the calls below do nothing if no report is wanted.
bool is_recording ();

// The costs of one run.
struct site_prices
{
  cost chosen;
  // Of the code as GCC would make it.
  cost plain;
};

void record_lowered (const char *kind, const source_site &site,
                     lowering_set uses,
                     const std::optional<site_prices> &prices,
                     std::vector<missed_chance> missed = {});

// With ADVICE on what to change, this is a missed chance.
void record_left (const char *kind, const source_site &site,
                  const std::string &reason, const std::string &advice = {});

// That, and a remark for -fopt-info-missed that starts with HEADING.
void report_left (const char *kind, const source_site &site,
                  const char *heading, const std::string &reason,
                  const std::string &advice = {});

// The advice for a site that a flag, an attribute or an option holds back.
constexpr const char *lift_the_limit
    = "if this code can do without that setting, build it without";

} // namespace switchlower

#endif
