// Spells out libstdc++'s comparisons of std::string and std::string_view with
// literals, so that chains of them can be read like those of C:
//
//   s == "abc"    becomes    s.size () == 3 && !memcmp (s.data (), "abc", 3)
//
// Left alone they would be inlined only in part, and cloned out of recognition.

#ifndef SWITCHLOWER_GCC_STRINGS_LIBRARY_H
#define SWITCHLOWER_GCC_STRINGS_LIBRARY_H

#include "gcc/gcc_api.h"

namespace switchlower::strings
{

// Does so in the current function, for subjects that have at least FEWEST
// comparisons; if ONLY_CHAINS, these have to follow one another.
void expand_library_comparisons (std::size_t fewest, bool only_chains);

} // namespace switchlower::strings

#endif
