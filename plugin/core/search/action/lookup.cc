// Arms that differ only in constants become one, with the constants read.
//
//   s = s * factors[slot] + addends[slot]

#include "core/search/tables/reading.h"

#include <algorithm>

namespace switchlower
{

plan
merge_arms (const search &s, const region &live, std::vector<value> operands)
{
  const family_id id = *s.problem.arms[live.pieces.front ().arm].family;
  const family &work = s.problem.families[id];
  const double weight = live.weight ();
  cost price{ 0, s.model.arm_bytes (work) };
  double default_weight = 0;
  for (const piece &p : live.pieces)
    {
      price.cycles += p.weight * s.problem.arms[p.arm].surplus_cycles;
      default_weight += p.arm == s.problem.default_arm ? p.weight : 0;
    }
  cost longest_wait;
  for (const value &operand : operands)
    {
      price += s.model.compute (operand, { live.subject }).weighted (weight);
      // The read stands where the arm had its constant.
      price.bytes -= s.model.cpu ().statement_bytes;
      if (const cost wait = s.model.wait_for (operand, work);
          wait.cycles > longest_wait.cycles)
        longest_wait = wait;
    }
  price += longest_wait.weighted (weight);
  lowering_set uses{ lowering::lookup };
  if (work.statements > 0)
    uses |= { lowering::merge };
  return { std::make_shared<node> (
               node{ merge_node{ id, std::move (operands), default_weight },
                     weight }),
           price, uses };
}

std::optional<plan>
arrive (search &s, const slots &input)
{
  if (input.live.only_arm ())
    return s.exit (input.live);
  const family_id id = *s.problem.arms[input.live.pieces.front ().arm].family;
  std::vector<value> operands;
  lowering_set uses;
  for (const column &type : s.problem.families[id].columns)
    {
      const std::optional<reading> operand = read_by_slot (
          s, input, { type, lowering::lookup, lowering::packed },
          [&] (arm_id arm) {
            return s.problem.arms[arm].operands[operands.size ()];
          });
      if (!operand)
        return {};
      operands.push_back (operand->result);
      uses |= operand->uses;
    }
  plan merged = merge_arms (s, input.live, std::move (operands));
  merged.uses |= uses;
  return merged;
}

void
propose_lookup (search &s, const slots &input, contest &best)
{
  const std::vector<piece> &pieces = input.live.pieces;
  const std::size_t first = s.destination (pieces.front ().arm);
  if (std::all_of (pieces.begin (), pieces.end (), [&] (const piece &p) {
        return s.destination (p.arm) == first;
      }))
    if (std::optional<plan> merged = arrive (s, input))
      best.offer (std::move (*merged));
}

} // namespace switchlower
