// What kept a switch from a better lowering, in terms that a user can act on.

#ifndef SWITCHLOWER_CORE_TEXT_EXPLAIN_H
#define SWITCHLOWER_CORE_TEXT_EXPLAIN_H

#include "core/search/planner.h"

namespace switchlower
{

// Something that holds the planner back, and the settings without it.
struct restraint
{
  std::string cause;
  settings lifted;
};

// Plans PROBLEM again without each restraint, and without the density limit,
// and reports those that would have changed CHOSEN for something clearly
// better.
std::vector<std::string> explain_misses (const switch_problem &problem,
                                         const settings &options,
                                         const target &platform,
                                         const plan &chosen,
                                         std::vector<restraint> restraints);

} // namespace switchlower

#endif
