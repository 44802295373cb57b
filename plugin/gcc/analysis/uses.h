// Where names are used, and above all where the result of a switch goes.

#ifndef SWITCHLOWER_GCC_ANALYSIS_USES_H
#define SWITCHLOWER_GCC_ANALYSIS_USES_H

#include "gcc/gcc_api.h"

namespace switchlower
{

// How many names a walk along definitions or uses looks at.
constexpr std::size_t longest_walk = 64;

// A copy of OPERAND with each SSA name put through REPLACEMENT.
tree with_names_replaced (tree operand, std::function<tree (tree)> replacement);

// Needs no dominators, which are gone once a switch has been replaced.
bool starts_loop (const gimple *phi);

// Whether NAME goes round a loop and then, unchanged, into a switch.  While it
// is a constant, jump threading can remove that switch.
bool is_next_state (tree name);
// Whether what BRANCH tests is computed from NAME, which one of its arms gives.
bool feeds (tree name, const gimple *branch);
// Whether NAME is, or moves, the cursor that INDEX was read by.  The loop
// around that may well be a caller's.
bool steps_cursor (tree name, tree index);
// Whether NAME goes round a loop into OPERAND, from which it was computed.
bool comes_back_as (tree name, tree operand);
bool reaches_builtin (tree name);
// Whether NAME tells memcpy, memmove or memset how many bytes to write.
bool is_block_size (tree name);

} // namespace switchlower

#endif
