// A copy of a scanner loop that does not skip, for text that is about to end.

#ifndef SWITCHLOWER_GCC_LOOPS_PLAIN_LOOP_H
#define SWITCHLOWER_GCC_LOOPS_PLAIN_LOOP_H

#include "gcc/gcc_api.h"

namespace switchlower::loops
{

// Copies BLOCKS, and gives the copy of ENTRY, which is one of them.  Nothing
// leads there yet, and the SSA form needs an update.
basic_block copy_plain_loop (std::vector<basic_block> blocks,
                             basic_block entry);

} // namespace switchlower::loops

#endif
