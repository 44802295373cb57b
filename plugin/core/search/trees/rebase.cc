// One subtraction ahead of a whole plan.
//
//   y = x - 70000;  if (y == 3) ... else if (y == 90) ...
//
// The constants that follow then fit their instructions, cases at both ends of
// the type become neighbours, and a wide index can shed its upper words.

#include "core/search/strategies.h"

namespace switchlower
{
namespace
{

double
constants_score (const search &s, const region &live, key origin)
{
  cost all;
  for (const piece &p : live.pieces)
    if (p.arm != s.problem.default_arm)
      all += s.model.constant ((p.low - origin) & low_bits (live.space.bits),
                               live.space.bits);
  return s.model.score (all);
}

// With its keys within a word, an index needs only that word.
void
propose_narrowing (search &s, const region &live, const arc &busy,
                   contest &best)
{
  const region all = rebased (live, busy.origin, busy.bits);
  // In order, each word's test takes its own time, so the upper words alone are
  // tested.
  const key whole_word = low_bits (s.model.cpu ().word_bits);
  const key last
      = !s.model.cpu ().out_of_order && all.pieces.back ().high > whole_word
            ? whole_word
            : busy.extent;
  auto [inside, outside] = split_at (all, last);
  const value word = resize (all.subject, s.model.cpu ().word_bits);
  region inner = all.renumbered (word, std::move (inside));
  inner.barred |= { lowering::rebase };
  const value condition = binary (opcode::at_most, all.subject, last);
  const test_price price = s.model.test (condition, live.subject);
  if (const auto yes = s.solve (inner, best.bound ()))
    {
      plan whole = s.branch (condition, price, *yes,
                             s.exit (all.with (std::move (outside))));
      whole.uses |= { lowering::rebase };
      best.offer (std::move (whole));
    }
}

// Effort: where branches are predicted, short constants only save bytes, which
// cannot make a large tree win.
bool
may_gain_by_constants (const search &s, const region &live, const contest &best)
{
  return live.pieces.size () <= tuning::large_for_size || s.options.for_size
         || !s.model.cpu ().out_of_order || !best.winner ();
}

} // namespace

void
propose_rebase (search &s, const region &live, contest &best)
{
  if (!s.allows (live, lowering::rebase) || s.exhausted ())
    return;
  const arc busy = busy_arc (live);
  const unsigned word_bits = s.model.cpu ().word_bits;
  if (live.space.bits > word_bits && busy.extent <= low_bits (word_bits))
    {
      propose_narrowing (s, live, busy, best);
      return;
    }

  const key zero = live.space.flip (0);
  const bool wraps = busy.origin + busy.extent > live.pieces.back ().high;
  const bool shortens
      = may_gain_by_constants (s, live, best)
        && constants_score (s, live, busy.origin)
               < (live.thorough ? 1 : tuning::shortened_constants)
                     * constants_score (s, live, zero);
  if (busy.origin == zero
      || !(wraps || shortens || s.options.forces (lowering::rebase)))
    return;
  region moved = rebased (live, busy.origin, busy.bits);
  moved.barred |= { lowering::rebase };
  const cost subtraction = s.model.compute (moved.subject, { live.subject })
                               .weighted (live.weight ());
  if (auto rest = s.solve (moved, best.bound () - s.model.score (subtraction)))
    {
      rest->price += subtraction;
      rest->uses |= { lowering::rebase };
      best.offer (std::move (*rest));
    }
}

} // namespace switchlower
