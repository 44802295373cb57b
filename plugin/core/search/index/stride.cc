// Keys that are a common step apart.
//
//   slot = rotate_right ((x - 1000) * inverse_of (125), 1);  if (slot <= 11)
//
// Keys off the stride land beyond the last slot, so one check does for both.
// Low bits that are known to be zero are simply shifted out.

#include "core/search/slots.h"
#include "core/search/strategies.h"

#include <algorithm>
#include <utility>

namespace switchlower
{
namespace
{

const lowering_set spent{ lowering::stride, lowering::single_bit };

void
propose_shift (search &s, const region &live, unsigned zeros, contest &best)
{
  const region all = rebased (live, live.space.flip (0), live.space.bits);
  std::vector<piece> shifted;
  for (piece p : all.pieces)
    {
      const bool off_stride = (p.low & low_bits (zeros)) != 0;
      p.low = (p.low >> zeros) + (off_stride ? 1 : 0);
      p.high >>= zeros;
      if (p.low <= p.high)
        append_folded (shifted, p);
    }
  region dense = all.renumbered (
      binary (opcode::shift_right, all.subject, zeros), std::move (shifted));
  dense.space.may_be_set = all.space.may_be_set >> zeros;
  dense.barred |= spent;
  const cost shift = s.model.compute (dense.subject, { live.subject })
                         .weighted (live.weight ());
  contest shifted_best = best.after (s.model.score (shift));
  s.hold_contest (dense, shifted_best);
  if (const std::optional<plan> &rest = shifted_best.winner ())
    best.offer ({ rest->root, rest->price + shift,
                  rest->uses | lowering_set{ lowering::stride } });
}

key
common_step (const std::vector<piece> &cases)
{
  key step = 0;
  for (const piece &p : cases)
    {
      if (p.low != p.high)
        return 1;
      for (key other = p.low - cases.front ().low; other != 0 && step != 1;)
        step = std::exchange (other, step % other);
    }
  return step;
}

} // namespace

void
propose_stride (search &s, const region &live, contest &best)
{
  if (!s.allows (live, lowering::stride))
    return;
  if (const unsigned zeros = trailing_zeros (live.space.may_be_set); zeros > 0)
    {
      propose_shift (s, live, zeros, best);
      return;
    }

  auto [cases, missed] = separate_default (s.problem, live);
  const key step = common_step (cases);
  if (cases.size () < 3 || step < 2)
    return;
  if (!is_power_of_two (step) && !s.model.cpu ().multiplies (live.space.bits))
    return;
  const key origin = cases.front ().low;
  const key last = (cases.back ().low - origin) / step;
  if (static_cast<double> (last) >= byte_budget (s, live))
    return;

  const value offset
      = binary (opcode::subtract, live.subject, live.space.flip (origin));
  const value slot
      = missed.empty () && is_power_of_two (step)
            ? binary (opcode::shift_right, offset, trailing_zeros (step))
            : binary (opcode::divide_exact, offset, step);
  // Of the keys between two cases, those on the stride have a slot.
  std::vector<piece> found;
  auto gap = missed.begin ();
  for (piece p : cases)
    {
      const key number = (p.low - origin) / step;
      const key next = found.empty () ? 0 : found.back ().high + 1;
      piece spare{ next, number - 1, 0 };
      for (; gap != missed.end () && gap->low < p.low; ++gap)
        if (next < number && gap->low > origin)
          {
            const double share = gap->weight / static_cast<double> (step);
            gap->weight -= share;
            spare.weight += share;
            spare.arm = gap->arm;
          }
      if (spare.weight > 0)
        found.push_back (spare);
      p.low = p.high = number;
      append_folded (found, p);
    }
  indexing map = up_to (live.renumbered (slot, std::move (found)), last);
  map.missed = live.with (std::move (missed));
  map.uses = { lowering::stride };
  offer_indexed (s, live, map, best);
}

} // namespace switchlower
