// Gives the arms of a switch their own copies of the test that ends a round
// of their loop.

#ifndef SWITCHLOWER_GCC_LOOPS_LATCH_H
#define SWITCHLOWER_GCC_LOOPS_LATCH_H

#include "gcc/gcc_api.h"

namespace switchlower
{

bool has_latches_to_copy (function *fn);
void copy_latches (function *fn);

} // namespace switchlower

#endif
