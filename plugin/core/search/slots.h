// Index first, then action.  One kind of strategy maps keys to slots, another
// acts on a slot, and this is where any of the first meets any of the second.

#ifndef SWITCHLOWER_CORE_SEARCH_SLOTS_H
#define SWITCHLOWER_CORE_SEARCH_SLOTS_H

#include "core/search/search.h"

#include <functional>

namespace switchlower
{

// A region whose keys are all below COUNT.
struct slots
{
  region live;
  std::uint64_t count;
  // The most that one table may take.
  double byte_budget;
  // A table may be read by the slot.
  bool may_load;

  slots
  with (std::vector<piece> some) const
  {
    return { live.with (std::move (some)), count, byte_budget, may_load };
  }
};

constexpr key most_slots = 0xffffffff;

// A way to map some keys of a region to slots.
struct indexing
{
  // Holds for those keys.  Not needed if none is missed.
  value hit;
  value slot;
  // HIT says no more than that SLOT is below COUNT.
  bool is_range_check;
  std::uint64_t count;
  // By slot.
  std::vector<piece> found;
  region missed;
  lowering_set uses;
  // SLOT is below COUNT whatever the key, and GCC cannot undo that.
  bool is_clamped = false;
};

// What the density setting would let a jump table for LIVE take.
double byte_budget (const search &s, const region &live);

// The keys of LIVE up to LAST as slots, behind a range check.
indexing up_to (const region &live, key last);

// The pieces of LIVE that are cases, and those of the default arm.
std::pair<std::vector<piece>, std::vector<piece>>
separate_default (const switch_problem &problem, const region &live);

// A piece for each possible key of WHOLE.
std::vector<piece> single_keys (const key_space &space, const piece &whole);

// CASES, which are single slots, with the other slots up to LAST going where
// the pieces of MISSED go.  They take a little of those pieces' weight.
std::vector<piece> fill_with_default (const std::vector<piece> &cases,
                                      std::vector<piece> &missed, key last);

// Offers MAP with each action, for the keys of LIVE.
void offer_indexed (search &s, const region &live, const indexing &map,
                    contest &best);

// The best plan for INPUT below BOUND that starts with one of the actions.
std::optional<plan> best_action (search &s, const slots &input, double bound);

// The actions, a file each.
void propose_lookup (search &s, const slots &input, contest &best);
void propose_jump_table (search &s, const slots &input, contest &best);
void propose_membership (search &s, const slots &input, contest &best);
void propose_class_map (search &s, const slots &input, contest &best);

// The pieces of LIVE grouped by GROUP_OF their arm, in order of appearance.
std::vector<std::vector<piece>>
group_pieces (const region &live,
              const std::function<std::size_t (arm_id)> &group_of);

// The plan for slots that share one destination.
std::optional<plan> arrive (search &s, const slots &input);
// Enters the family of the arms of LIVE with OPERANDS.
plan merge_arms (const search &s, const region &live,
                 std::vector<value> operands);

} // namespace switchlower

#endif
