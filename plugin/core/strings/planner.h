// Turns a chain of string comparisons into the cheapest matcher.

#ifndef SWITCHLOWER_CORE_STRINGS_PLANNER_H
#define SWITCHLOWER_CORE_STRINGS_PLANNER_H

#include "core/cost/cost_model.h"
#include "core/strings/matcher.h"

namespace switchlower::strings
{

struct chain_outcome
{
  matcher chosen;
  cost price;
  cost price_as_written;
  bool is_better;
  // How many more tests the function then has.
  long added_tests;
};

// A matcher that adds more tests than there is ROOM for is a last resort.
chain_outcome plan_chain (const chain &tests, const chain_facts &facts,
                          const loop_facts &loop, const settings &options,
                          const target &platform, long room);

} // namespace switchlower::strings

#endif
