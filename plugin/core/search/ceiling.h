// Where a dispatch has a bound, code is budgeted by its longest path, and
// a guess about the input must not cost time that GCC's code would not take.
// So a plan that is shaped like GCC's is a candidate, and a limit on the rest.

#ifndef SWITCHLOWER_CORE_SEARCH_CEILING_H
#define SWITCHLOWER_CORE_SEARCH_CEILING_H

#include "core/search/search.h"

namespace switchlower
{

// That plan for the whole switch ALL.  There is none on other processors, for
// size, with a profile or a hint, or where a lowering is forced.
std::optional<plan> ceiling_for (const search &s, const region &all);

// Accepts a plan that takes no longer than CEILING, both on its longest path
// and on average if every case is as likely as the next.
std::function<bool (const plan &)> no_slower_than (const search &s,
                                                   const plan &ceiling);

// Whether GCC's own code may be as fast as CHOSEN, though CEILING is not.
bool is_within_error (const search &s, const plan &chosen, const plan &ceiling);

// The contest for ALL among CEILING and the plans that are no slower.
void hold_contest_below (search &s, const region &all, const plan &ceiling,
                         contest &best);

} // namespace switchlower

#endif
