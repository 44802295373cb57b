// A lookup with no table, for very few cases.
//
//   result = x == 7 ? 40 : x - 90 <= 4 ? 12 : -1

#include "core/search/slots.h"
#include "core/search/strategies.h"

#include <algorithm>

namespace switchlower
{

void
propose_selects (search &s, const region &live, contest &best)
{

  const std::vector<piece> &pieces = live.pieces;
  const arm_id rest = pieces.front ().arm;
  const std::optional<family_id> family = s.merges_into (rest);
  if (!family || pieces.size () > tuning::most_selected_pieces
      || !s.model.cpu ().select || !s.options.allows (lowering::interval)
      || std::any_of (pieces.begin (), pieces.end (), [&] (const piece &p) {
           return s.merges_into (p.arm) != family;
         }))
    return;
  const std::vector<column> &columns = s.problem.families[*family].columns;
  if (columns.size () != 1 || columns[0].holds != column::kind::integer)
    return;

  const auto operand = [&] (arm_id arm) {
    return constant (s.problem.arms[arm].operands[0], columns[0].bits);
  };
  value result = operand (rest);
  // A conditional move takes its constant from a register.
  cost moves;
  for (const piece &p : pieces)
    if (p.arm != rest)
      {
        const neighbours others{ true, &p != &pieces.back () };
        result = select (within (live, { p.low, p.high }, others),
                         operand (p.arm), result);
        const instruction &move = s.model.cpu ().arithmetic;
        moves += { move.cycles, 2 * move.bytes };
      }
  plan merged = merge_arms (s, live, { result });
  merged.price += moves.weighted (live.weight ());
  best.offer (std::move (merged));
}

} // namespace switchlower
