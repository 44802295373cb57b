// Moves and copies a function's code after GCC has settled its order.

#ifndef SWITCHLOWER_GCC_LOOPS_LAYOUT_H
#define SWITCHLOWER_GCC_LOOPS_LAYOUT_H

#include "gcc/gcc_api.h"

namespace switchlower
{

// Whether a copy of INSN may stand in another place.
bool can_be_copied (rtx_insn *insn);

// CHANGE may move and copy the blocks of FN with no regard for their jumps,
// which are then made to fit the new order.
void change_layout (function *fn, const std::function<void ()> &change);

} // namespace switchlower

#endif
