// The strategies, a file each.  One offers a contest the plans that it can
// make for a region, and nothing if it does not apply.

#ifndef SWITCHLOWER_CORE_SEARCH_STRATEGIES_H
#define SWITCHLOWER_CORE_SEARCH_STRATEGIES_H

#include "core/search/search.h"

namespace switchlower
{

// Without tables.  Between them, the first two always find a plan.
void propose_comparisons (search &s, const region &live, contest &best);
void propose_division (search &s, const region &live, contest &best);
void propose_rebase (search &s, const region &live, contest &best);
void propose_selects (search &s, const region &live, contest &best);

// From a key to a slot; slots.h has what follows.
void propose_offset (search &s, const region &live, contest &best);
void propose_stride (search &s, const region &live, contest &best);
void propose_single_bit (search &s, const region &live, contest &best);
void propose_hash (search &s, const region &live, contest &best);

// The most pieces that propose_comparisons takes on in LIVE.
std::size_t comparison_search_limit (const search &s, const region &live);

} // namespace switchlower

#endif
