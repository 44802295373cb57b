// GCC's lists of blocks, statements and uses, as vectors.  Debug statements are
// left out.

#ifndef SWITCHLOWER_GCC_SUPPORT_WALKS_H
#define SWITCHLOWER_GCC_SUPPORT_WALKS_H

#include "gcc/gcc_api.h"

namespace switchlower
{

// Those of the current function, each after the ones that lead to it.
std::vector<basic_block> blocks_in_order ();
std::vector<gcall *> calls_in_order ();

// Without PHIs.
std::vector<gimple *> statements_of (basic_block block);
std::vector<gimple *> statements_of (const class loop *around);

// In no particular order, and once for each use.
std::vector<gimple *> users_of (tree name);

} // namespace switchlower

#endif
