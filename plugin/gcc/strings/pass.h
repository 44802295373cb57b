// The passes that replace chains of string comparisons.

#ifndef SWITCHLOWER_GCC_STRINGS_PASS_H
#define SWITCHLOWER_GCC_STRINGS_PASS_H

#include "gcc/gcc_api.h"

namespace switchlower::strings
{

// Makes libstdc++'s comparisons look like those of C.
bool may_use_library (function *fn);
void spell_out_library (function *fn);
// Likewise for the rows of a constant table, once std::find_if is inlined.
void spell_out_searches (function *fn);

bool compares_strings (function *fn);
void replace_chains (function *fn);

bool may_search_tables (function *fn);
void replace_searches (function *fn);

} // namespace switchlower::strings

#endif
