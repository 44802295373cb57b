// Keys as slots, less an offset.
//
//   slot = x - 97;  if (slot <= 25) act on slot
//
// The slots may start at zero to save the subtraction, or cover every possible
// key to save the range check.

#include "core/search/slots.h"
#include "core/search/strategies.h"

#include <algorithm>

namespace switchlower
{
namespace
{

// SPAN grown backwards to start at the index's zero, if that adds little and
// overlaps nothing.
std::optional<arc>
from_zero (const region &live, const arc &span, double most_added)
{
  const key added = live.space.flip (span.origin);
  if (span.bits != live.space.bits || added == 0
      || static_cast<double> (added) > most_added
      || span.extent > low_bits (span.bits) - added)
    return {};
  return arc{ live.space.flip (0), added + span.extent, span.bits };
}

// How many slots a jump table for BUSY may gain to save a subtraction.  Misses
// among them take the jump while others do not, which is mispredicted unless
// they are rare, or the table's own gaps divide them anyway.
key
most_added_to_jump (const search &s, const region &live, const arc &busy)
{
  const key most = busy.extent + tuning::slots_to_save_a_subtraction;
  if (!s.model.cpu ().out_of_order || !s.problem.guessed
      || s.problem.default_is_cold || s.options.for_size)
    return most;
  key gaps = busy.extent + 1;
  for (const piece &p : live.pieces)
    if (p.arm != s.problem.default_arm)
      gaps -= std::min (gaps, p.high - p.low + 1);
  return std::clamp<key> (gaps / 2, tuning::most_padding, most);
}

} // namespace

void
propose_offset (search &s, const region &live, contest &best)
{
  // One bit test needs no table, and so no budget.
  const double padding
      = std::max<double> (byte_budget (s, live), s.model.cpu ().word_bits);
  std::vector<arc> spans;
  const auto add = [&] (const arc &span) {
    if (span.extent < most_slots - 1
        && std::none_of (spans.begin (), spans.end (), [&] (const arc &other) {
             return other.origin == span.origin && other.extent == span.extent;
           }))
      spans.push_back (span);
  };

  const arc busy = busy_arc (live);
  arc whole = whole_arc (live);
  // Keys that fill a power of two, as a signed byte's do, can start anywhere.
  const key zero = live.space.flip (0);
  if (is_power_of_two (whole.extent + 1) && whole.origin < zero
      && zero <= whole.origin + whole.extent)
    whole = { zero, whole.extent, bit_width (whole.extent) };
  if (static_cast<double> (whole.extent - busy.extent) <= padding)
    {
      add (from_zero (live, whole, padding).value_or (whole));
      add (whole);
    }
  add (busy);
  // A pipeline that issues several instructions in order does the subtraction
  // in the cycle of the comparison.
  const machine &cpu = s.model.cpu ();
  const bool saves_time = cpu.out_of_order || cpu.arithmetic.cycles >= 1;
  if (const auto padded = from_zero (
          live, busy,
          saves_time || s.options.for_size ? padding : tuning::most_padding))
    add (*padded);

  const key most_added = most_added_to_jump (s, live, busy);
  for (const arc &span : spans)
    {
      region limited = live;
      if (span.origin != busy.origin && span.extent < whole.extent
          && span.extent > busy.extent + most_added)
        limited.barred |= { lowering::table };
      offer_indexed (
          s, limited,
          up_to (rebased (limited, span.origin, span.bits), span.extent), best);
    }
}

} // namespace switchlower
