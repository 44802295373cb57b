// Tells the user, through -fopt-info and the record, what became of each chain.

#ifndef SWITCHLOWER_GCC_STRINGS_REPORT_H
#define SWITCHLOWER_GCC_STRINGS_REPORT_H

#include "core/strings/planner.h"

#include "gcc/strings/read.h"
#include "gcc/support/records.h"

namespace switchlower::strings
{

source_site source_of (const found_chain &found);

void report_lowered (const found_chain &found, const chain_outcome &planned);
void report_left (const found_chain &found, const std::string &reason,
                  const std::string &advice = {});
void report_too_short (const found_chain &found);
void report_no_gain (const found_chain &found, const chain_outcome &planned,
                     bool for_size);

// If the current function calls NAMES with several literals.
void report_calls (std::initializer_list<const char *> names,
                   const std::string &reason, const std::string &advice);

} // namespace switchlower::strings

#endif
