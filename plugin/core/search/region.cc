#include "core/search/region.h"

#include <algorithm>
#include <utility>

namespace switchlower
{
namespace
{

// Ends P at LAST and gives the rest of it, which starts at NEXT.
piece
cut_after (piece &p, key last, key next)
{
  p.weight /= 2;
  p.arm_bytes /= 2;
  piece rest = p;
  p.high = last;
  rest.low = next;
  return rest;
}

// The arc left by cutting out the widest run of keys that cannot occur or,
// if ONE_ARM_TOO, that at most reach one arm.
arc
shortest_arc (const region &live, unsigned bits, bool one_arm_too)
{
  const std::vector<piece> &pieces = live.pieces;
  const std::size_t count = pieces.size ();
  arc best{ 0, ~key{ 0 }, bits };
  for (std::size_t first = 0; first < count; ++first)
    {
      std::size_t last = (first + count - 1) % count;
      if (one_arm_too)
        {
          const arm_id outer = pieces[last].arm;
          if (pieces[first].arm == outer)
            continue;
          while (pieces[last].arm == outer)
            last = (last + count - 1) % count;
        }
      const key extent
          = (pieces[last].high - pieces[first].low) & low_bits (bits);
      if (extent < best.extent || (first == 0 && extent == best.extent))
        best = { pieces[first].low, extent, bits };
    }
  return best;
}

// A narrow index that was widened can wrap at its own width, for one more
// operation; that has to shorten the arc a good deal.
arc
shortest_arc (const region &live, bool one_arm_too)
{
  const arc plain = shortest_arc (live, live.space.bits, one_arm_too);
  const unsigned narrow_bits
      = bit_width (live.pieces.back ().high - live.pieces.front ().low);
  if (narrow_bits >= live.space.bits)
    return plain;
  const arc narrow = shortest_arc (live, narrow_bits, one_arm_too);
  return narrow.extent < plain.extent / 2 ? narrow : plain;
}

} // namespace

region
region::with (std::vector<piece> some) const
{
  return { subject, space, std::move (some), barred, false };
}

region
region::renumbered (value derived, std::vector<piece> some) const
{
  const key_space numbers{ derived->bits, false };
  return { std::move (derived), numbers, std::move (some), barred, false };
}

double
region::weight () const
{
  return weight_of (pieces);
}

double
weight_of (const std::vector<piece> &pieces)
{
  double sum = 0;
  for (const piece &p : pieces)
    sum += p.weight;
  return sum;
}

std::optional<arm_id>
region::only_arm () const
{
  const arm_id first = pieces.front ().arm;
  const bool alone
      = std::all_of (pieces.begin (), pieces.end (),
                     [&] (const piece &p) { return p.arm == first; });
  return alone ? std::optional (first) : std::nullopt;
}

value
within (const region &live, interval keys, neighbours others)
{
  const key_space &space = live.space;
  const value &x = live.subject;
  const opcode ordered
      = space.is_signed ? opcode::at_most_signed : opcode::at_most;
  if (keys.low == keys.high)
    return binary (opcode::equal, x, space.flip (keys.low));
  if (!others.below)
    return binary (ordered, x, space.flip (keys.high));
  if (!others.above)
    return binary (ordered, constant (space.flip (keys.low), x->bits), x);
  return binary (opcode::at_most,
                 binary (opcode::subtract, x, space.flip (keys.low)),
                 keys.high - keys.low);
}

region
rebased (const region &live, key origin, unsigned bits)
{
  const key last = low_bits (bits);
  std::vector<piece> moved;
  moved.reserve (live.pieces.size () + 1);
  for (piece p : live.pieces)
    {
      p.low = (p.low - origin) & last;
      p.high = (p.high - origin) & last;
      if (p.low > p.high)
        {
          const piece rest = cut_after (p, last, 0);
          moved.push_back (std::exchange (p, rest));
        }
      moved.push_back (p);
    }
  const auto by_key
      = [] (const piece &a, const piece &b) { return a.low < b.low; };
  std::rotate (moved.begin (),
               std::min_element (moved.begin (), moved.end (), by_key),
               moved.end ());
  std::vector<piece> folded;
  folded.reserve (moved.size ());
  for (const piece &p : moved)
    append_folded (folded, p);

  const key offset = live.space.flip (origin);
  const value difference = binary (opcode::subtract, live.subject, offset);
  region result = live.renumbered (binary (opcode::bit_and, difference, last),
                                   std::move (folded));
  if (offset == 0)
    result.space.may_be_set = live.space.may_be_set;
  return result;
}

std::pair<std::vector<piece>, std::vector<piece>>
split_at (const region &live, key last)
{
  const auto end
      = std::partition_point (live.pieces.begin (), live.pieces.end (),
                              [&] (const piece &p) { return p.low <= last; });
  std::vector<piece> before (live.pieces.begin (), end);
  std::vector<piece> after (end, live.pieces.end ());
  if (!before.empty () && before.back ().high > last)
    after.insert (after.begin (), cut_after (before.back (), last, last + 1));
  return { std::move (before), std::move (after) };
}

arc
whole_arc (const region &live)
{
  return shortest_arc (live, false);
}

arc
busy_arc (const region &live)
{
  return shortest_arc (live, true);
}

} // namespace switchlower
