// Where the result of a switch goes.

#ifndef SWITCHLOWER_GCC_ANALYSIS_USES_H
#define SWITCHLOWER_GCC_ANALYSIS_USES_H

#include "gcc/gcc_api.h"

namespace switchlower
{

// How many names a walk along definitions or uses looks at.
constexpr std::size_t longest_walk = 64;

// Needs no dominators, which are gone once a switch has been replaced.
bool starts_loop (const gimple *phi);

// Whether NAME goes round a loop and then, unchanged, into a switch.  While it
// is a constant, jump threading can remove that switch.
bool is_next_state (tree name);
// Whether what BRANCH tests is computed from NAME, which one of its arms gives.
bool feeds (tree name, const gimple *branch);
bool reaches_builtin (tree name);

} // namespace switchlower

#endif
