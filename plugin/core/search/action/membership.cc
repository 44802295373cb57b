// One test for all the slots of the likeliest destination.
//
//   if (2753205 >> slot & 1) ... else act on the other slots
//
// The set may be a mask, a bitmap or a table of bytes.  Repeated, this gives
// one mask for each of a few arms; once, it puts a hot arm ahead of a table.

#include "core/search/strategies.h"
#include "core/search/tables/reading.h"

#include <algorithm>

namespace switchlower
{

void
propose_membership (search &s, const slots &input, contest &best)
{
  const region &live = input.live;
  // A test can also be cheaper than the lookup that would serve a whole family.
  const bool one_family = s.spread_of (live).destinations == 1;
  const auto group_of
      = [&] (arm_id arm) { return one_family ? arm : s.destination (arm); };
  const auto groups = group_pieces (live, group_of);
  if (groups.size () < 2)
    return;
  std::vector<double> weights;
  weights.reserve (groups.size ());
  for (const std::vector<piece> &group : groups)
    weights.push_back (weight_of (group));
  auto heaviest = std::max_element (weights.begin (), weights.end ());
  if (groups.size () > tuning::most_masks
      && *heaviest < tuning::dominant_share * live.weight ())
    return;
  // Of two, test for the cases and leave the default for last.
  if (groups.size () == 2)
    heaviest = weights.begin ()
               + (groups[0].front ().arm == s.problem.default_arm ? 1 : 0);

  // A comparison tells one slot apart more cheaply, which the trees have tried
  // unless it goes ahead of a table.
  const std::vector<piece> &likeliest = groups[heaviest - weights.begin ()];
  if (likeliest.size () == 1
      && likeliest.front ().low == likeliest.front ().high
      && *heaviest < tuning::dominant_share * live.weight ())
    return;

  const slots members = input.with (likeliest);
  const std::size_t tested = group_of (members.live.pieces.front ().arm);
  const auto is_member
      = [&] (arm_id arm) { return group_of (arm) == tested ? 1 : 0; };
  const auto test = read_by_slot (
      s, input,
      { { column::kind::integer, 1 }, lowering::class_map, lowering::mask },
      is_member);
  if (!test)
    return;
  slots others = input.with ({});
  // A class map would have served the members too.
  others.live.barred |= { lowering::class_map };
  std::copy_if (live.pieces.begin (), live.pieces.end (),
                std::back_inserter (others.live.pieces),
                [&] (const piece &p) { return is_member (p.arm) == 0; });

  const test_price price = s.model.test (test->result, live.subject);
  const double left = best.bound ()
                      - s.model.score (s.model.branch (price, *heaviest,
                                                       others.live.weight ()));
  if (s.floor (others.live) >= left)
    return;
  const std::optional<plan> yes = arrive (s, members);
  if (!yes)
    return;
  contest rest (s, left - s.model.score (yes->price));
  if (std::optional<plan> indexed = best_action (s, others, rest.bound ()))
    rest.offer (std::move (*indexed));
  propose_comparisons (s, others.live, rest);
  if (!rest.winner ())
    return;
  plan whole = s.branch (test->result, price, *yes, *rest.winner ());
  whole.uses |= test->uses;
  best.offer (std::move (whole));
}

} // namespace switchlower
