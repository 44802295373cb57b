// One indirect jump.
//
//   goto *successors[slot]
//
// Arms that can be merged may share a successor, which then reads its operands
// by the same slot.

#include "core/search/slots.h"

#include <algorithm>

namespace switchlower
{
namespace
{

// Returns the number of successors.
std::size_t
offer_jump (search &s, const slots &input,
            std::vector<std::vector<piece>> groups, contest &best)
{
  const std::size_t count = groups.size ();
  if (count < 2)
    return count;
  const value &slot = input.live.subject;
  jump_node jump{ slot, {}, {}, s.model.threads_jumps () };
  constexpr std::uint32_t unassigned = ~std::uint32_t{ 0 };
  jump.successor_of_slot.assign (input.count, unassigned);
  plan whole{ nullptr, {}, { lowering::table } };
  if (jump.threaded)
    whole.uses |= { lowering::thread };
  spread all;
  for (std::vector<piece> &group : groups)
    {
      for (const piece &p : group)
        std::fill (jump.successor_of_slot.data () + p.low,
                   jump.successor_of_slot.data () + p.high + 1,
                   jump.successors.size ());
      const std::optional<plan> successor
          = arrive (s, input.with (std::move (group)));
      if (!successor)
        return count;
      jump.successors.push_back (successor->root);
      whole.price += successor->price;
      whole.uses |= successor->uses;
      all.weight += successor->root->weight;
      all.heaviest = std::max (all.heaviest, successor->root->weight);
    }
  // Even a slot that cannot occur points at real code.
  std::uint32_t previous = 0;
  for (std::uint32_t &successor : jump.successor_of_slot)
    previous = successor = successor == unassigned ? previous : successor;
  whole.price += s.model.jump (slot, static_cast<double> (input.count), all);
  whole.root = std::make_shared<node> (node{ std::move (jump), all.weight });
  best.offer (std::move (whole));
  return count;
}

} // namespace

void
propose_jump_table (search &s, const slots &input, contest &best)
{
  const region &live = input.live;
  const std::size_t comparisons = count_comparisons (s.problem, live.pieces);
  const auto count = static_cast<double> (input.count);
  if (!s.allows (live, lowering::table)
      || comparisons < s.options.fewest_table_cases
      || count > s.options.density () * static_cast<double> (comparisons)
      || s.model.score (s.model.jump (live.subject, count, s.spread_of (live)))
             >= best.bound ())
    return;

  const std::size_t arms = offer_jump (
      s, input, group_pieces (live, [] (arm_id arm) { return arm; }), best);
  if (s.problem.families.empty ())
    return;
  // A family of two or three rarely repays its tables.
  for (const std::size_t smallest_family : { 2, 4 })
    {
      std::vector<std::vector<piece>> groups;
      for (std::vector<piece> &group : group_pieces (
               live, [&] (arm_id arm) { return s.destination (arm); }))
        if (group.size () >= smallest_family)
          groups.push_back (std::move (group));
        else
          for (std::vector<piece> &alone :
               group_pieces (live.with (std::move (group)),
                             [] (arm_id arm) { return arm; }))
            groups.push_back (std::move (alone));
      if (groups.size () == arms)
        return;
      offer_jump (s, input, std::move (groups), best);
    }
}

} // namespace switchlower
