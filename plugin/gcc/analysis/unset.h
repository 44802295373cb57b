// Keeps -Wmaybe-uninitialized from new false warnings.
//
//   switch (key) { case 202: r = ...; ... }   ...   if (key == 202) use (r);
//
// GCC sees that this is safe by matching the two tests, which it no longer can
// once we have rewritten the first.

#ifndef SWITCHLOWER_GCC_ANALYSIS_UNSET_H
#define SWITCHLOWER_GCC_ANALYSIS_UNSET_H

#include "gcc/gcc_api.h"

namespace switchlower
{

// Exempts the variables that only some ways set, in each block where the ways
// that part at FORK meet again at JOIN, if IS_REWRITTEN says so of the two. One
// that is used at once is not exempt.
void excuse_unset_variables (
    const std::function<bool (basic_block fork, basic_block join)>
        &is_rewritten);

} // namespace switchlower

#endif
