// A jump table that needs no range check, since it has a slot for every key.
//
//   goto *successors[x - first]

#include "core/search/planner.h"

#include "core/cost/tuning.h"

namespace switchlower
{

plan
plan_bare_jump (const switch_problem &problem, bool threaded)
{
  const key zero = problem.space.flip (0);
  key first = problem.pieces.front ().low;
  if (first > zero && first - zero <= tuning::most_padding)
    first = zero;

  jump_node jump{ binary (opcode::subtract, index_value (problem.space.bits),
                          problem.space.flip (first)),
                  {},
                  {},
                  threaded };
  for (arm_id arm = 0; arm < problem.arms.size (); ++arm)
    jump.successors.push_back (
        std::make_shared<node> (node{ exit_node{ arm }, 0 }));
  // Even a slot that cannot occur points at real code.
  std::vector<std::uint32_t> &slots = jump.successor_of_slot;
  for (const piece &p : problem.pieces)
    {
      slots.resize (static_cast<std::size_t> (p.low - first),
                    problem.default_arm.value_or (p.arm));
      slots.resize (static_cast<std::size_t> (p.high - first) + 1, p.arm);
    }
  return { std::make_shared<node> (node{ std::move (jump), 1 }),
           {},
           { lowering::table } };
}

} // namespace switchlower
