// Reads the search of a constant table for a string as the chain that it stands
// for.

#ifndef SWITCHLOWER_GCC_STRINGS_TABLE_H
#define SWITCHLOWER_GCC_STRINGS_TABLE_H

#include "gcc/analysis/trace.h"
#include "gcc/strings/read.h"

namespace switchlower::strings
{

// The key of SITE, if it has one, is taken for the subject's length.
std::optional<found_chain> read_search (traced_site &site);

} // namespace switchlower::strings

#endif
