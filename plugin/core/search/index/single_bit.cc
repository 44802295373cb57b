// Keys with at most one bit set.
//
//   if ((x & (x - 1)) == 0) act on trailing_zeros (x | 1 << stop)
//
// Zero shares the slot STOP with all higher bits, so they must share its arm.

#include "core/search/slots.h"
#include "core/search/strategies.h"

#include <algorithm>

namespace switchlower
{

void
propose_single_bit (search &s, const region &live, contest &best)
{
  const machine &cpu = s.model.cpu ();
  const unsigned bits = live.space.bits;
  if (!s.allows (live, lowering::single_bit) || !cpu.count_zeros
      || bits > cpu.word_bits)
    return;
  const auto pattern = [&] (const piece &p) { return live.space.flip (p.low); };
  // Folding makes one piece of neighbours such as 1 and 2.
  const auto too_many_bits = [&] (const piece &p) {
    const key last = live.space.flip (p.high);
    return p.arm != s.problem.default_arm
           && (p.low == p.high ? (last & (last - 1)) != 0
                               : last > 2 || pattern (p) > last);
  };
  if (std::any_of (live.pieces.begin (), live.pieces.end (), too_many_bits))
    return;

  auto [folded, missed] = separate_default (s.problem, live);
  std::vector<piece> cases;
  std::optional<piece> zero;
  for (const piece &whole : folded)
    for (piece p : single_keys (live.space, whole))
      if (pattern (p) == 0)
        zero = p;
      else
        {
          p.low = p.high = trailing_zeros (pattern (p));
          cases.push_back (p);
        }
  if (cases.size () < 3)
    return;
  std::sort (cases.begin (), cases.end (),
             [] (const piece &a, const piece &b) { return a.low < b.low; });

  key stop = cases.back ().low + 1;
  if (zero)
    {
      stop = missed.empty () ? stop : bits;
      zero->low = zero->high = stop;
      cases.push_back (*zero);
    }
  const bool may_be_zero = zero || !missed.empty ();
  const unsigned width = may_be_zero && stop == bits ? 2 * bits : bits;
  if (width > cpu.word_bits)
    return;
  const value word = resize (live.subject, std::max (width, 32U));
  const value slot = unary (
      opcode::trailing_zeros,
      binary (opcode::bit_or, word, may_be_zero ? key{ 1 } << stop : 0));
  const value hit = binary (opcode::equal,
                            unary (opcode::clear_lowest_bit, live.subject), 0);
  const auto count = static_cast<std::uint64_t> (stop + 1);
  std::vector<piece> found = fill_with_default (cases, missed, stop);
  offer_indexed (s, live,
                 { hit,
                   slot,
                   false,
                   count,
                   std::move (found),
                   live.with (std::move (missed)),
                   { lowering::single_bit } },
                 best);
}

} // namespace switchlower
