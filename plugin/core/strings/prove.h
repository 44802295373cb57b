// The proof that a matcher does what its chain does, for every subject and
// every length, and reads nothing that the chain was not entitled to read.

#ifndef SWITCHLOWER_CORE_STRINGS_PROVE_H
#define SWITCHLOWER_CORE_STRINGS_PROVE_H

#include "core/strings/matcher.h"

namespace switchlower::strings
{

// What is wrong, or nothing.
using flaw = std::optional<std::string>;

flaw find_flaw (const chain &tests, const matcher &code);

// Nothing if TABLE finds each of its literals and no other subject, and reads
// only the subject's size in bytes and its own tables.
flaw find_flaw (const lookup &table);

} // namespace switchlower::strings

#endif
