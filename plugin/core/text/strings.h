// The words for a matcher of strings, in reports and dumps.

#ifndef SWITCHLOWER_CORE_TEXT_STRINGS_H
#define SWITCHLOWER_CORE_TEXT_STRINGS_H

#include "core/strings/matcher.h"

namespace switchlower::strings
{

// A few words on the method.
std::string summary (const matcher &code);

// Every step on a line of its own.
std::string listing (const matcher &code);

} // namespace switchlower::strings

#endif
