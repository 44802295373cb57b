// A bound on the time of any one dispatch, for code that is budgeted by its
// worst case.

#ifndef SWITCHLOWER_CORE_COST_LONGEST_PATH_H
#define SWITCHLOWER_CORE_COST_LONGEST_PATH_H

#include "core/cost/cost_model.h"

namespace switchlower
{

// The most cycles from having the index of PROBLEM in a register to the first
// instruction of an arm, if every access hits the cache.  Nothing if the
// machine has no known worst case, or if the index is wider than its word.
std::optional<unsigned> longest_path (const switch_problem &problem,
                                      const node &root, const target &platform);

} // namespace switchlower

#endif
