// Keeps a plan from being much slower than GCC's code on keys that match no
// case. However regularly a program misses, the keys that do so vary, and a
// test that sends them two ways is mispredicted.  A default that shares the
// work of other arms may also wait for more than its own.

#ifndef SWITCHLOWER_CORE_SEARCH_MISSES_H
#define SWITCHLOWER_CORE_SEARCH_MISSES_H

#include "core/search/search.h"

namespace switchlower
{

// Whether WHOLE, a plan for ALL, is that much slower.  It never is with
// evidence.
bool misses_slowly (const search &s, const region &all, const plan &whole);
// The best plan that is not, where some other is.
plan plan_for_misses (search &s, const region &all);

} // namespace switchlower

#endif
