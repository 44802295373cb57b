// An estimate of the code that GCC makes of a switch by itself.

#ifndef SWITCHLOWER_CORE_SEARCH_STOCK_H
#define SWITCHLOWER_CORE_SEARCH_STOCK_H

#include "core/search/search.h"

namespace switchlower
{

inline lowering_set
comparisons ()
{
  return { lowering::tree, lowering::chain, lowering::interval };
}

// A plan for the whole switch ALL that is shaped like GCC's code.  There is
// none if the options of S rule out any of GCC's means, or if it would be
// huge.
std::optional<plan> stock_plan (const search &s, const region &all);

} // namespace switchlower

#endif
