// The planner's front door: from a problem to its cheapest plan.

#ifndef SWITCHLOWER_CORE_SEARCH_PLANNER_H
#define SWITCHLOWER_CORE_SEARCH_PLANNER_H

#include "core/cost/cost_model.h"

namespace switchlower
{

struct outcome
{
  plan chosen;
  // The search ran out of steps and settled for simpler strategies.
  bool cut_short;
  // GCC's own code for the switch would do about as well.
  bool matched_by_stock = false;
};

// PROBLEM must have at least one piece, and its weights must be positive.
outcome plan_switch (const switch_problem &problem, const settings &options,
                     const target &platform);

// The cheapest plan of each kind that the search weighs for the whole switch,
// cheapest first.
std::vector<plan> list_candidates (const switch_problem &problem,
                                   const settings &options,
                                   const target &platform);

// One jump, with no range check, for every key from the first piece of PROBLEM
// to the last.
plan plan_bare_jump (const switch_problem &problem, bool threaded);

} // namespace switchlower

#endif
