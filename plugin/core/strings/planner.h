// Turns a chain of string comparisons into the cheapest matcher, out of parts
// that are priced by the cost model.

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

// The cheapest lookup among LITERALS, which are distinct and not empty.  It
// lacks only its way out.
std::optional<lookup> make_lookup (std::vector<entry> literals, extent end,
                                   const chain_facts &facts,
                                   const cost_model &model, bool for_size);

bool reads_words (const machine &cpu);
// The subject of TABLE as 64-bit words that are read with no loop, no branch
// and no byte beyond its end.  They leave out the middle of a very long one.
std::vector<value> words_of_subject (const lookup &table);

// For each size, a multiplier that takes the KEYS of TABLE's literals of that
// size to slots of their own, which are the top BITS bits of the product.
std::optional<std::vector<std::uint64_t>>
find_multipliers (const lookup &table, const std::vector<std::uint64_t> &keys,
                  unsigned bits);

cost price_of (const chain &tests, const chain_facts &facts,
               const cost_model &model);
cost price_of (const matcher &code, const chain &tests,
               const chain_facts &facts, const cost_model &model);
// Up to its switch on the slot, for one subject.
cost price_of (const lookup &table, const cost_model &model);

} // namespace switchlower::strings

#endif
