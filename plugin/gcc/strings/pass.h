// The passes that replace chains of string comparisons.

#ifndef SWITCHLOWER_GCC_STRINGS_PASS_H
#define SWITCHLOWER_GCC_STRINGS_PASS_H

#include "gcc/gcc_api.h"

namespace switchlower::strings
{

// Spells out C++ comparisons, and notes what the link step would not know.
bool needs_preparing (function *fn);
void prepare (function *fn);

bool compares_strings (function *fn);
void replace_chains (function *fn);

bool may_search_tables (function *fn);
void replace_searches (function *fn);

} // namespace switchlower::strings

#endif
