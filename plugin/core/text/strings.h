// The words for a matcher of strings, in reports and dumps.

#ifndef SWITCHLOWER_CORE_TEXT_STRINGS_H
#define SWITCHLOWER_CORE_TEXT_STRINGS_H

#include "core/strings/planner.h"

namespace switchlower::strings
{

// A few words on the method.
std::string summary (const matcher &code);

// Why the chain TESTS stays as it is, although it was PLANNED.
std::string why_no_gain (const chain &tests, const chain_outcome &planned,
                         bool for_size);

// Every step on a line of its own.
std::string listing (const matcher &code);

} // namespace switchlower::strings

#endif
