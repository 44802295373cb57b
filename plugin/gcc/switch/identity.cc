#include "core/cost/risk.h"
#include "core/cost/tuning.h"
#include "core/search/planner.h"

#include "gcc/switch/identity.h"

#include <algorithm>

namespace switchlower
{
namespace
{

// The arms that are like MODEL, but have their key plus ADDEND in one column.
struct identity
{
  const switch_problem *problem;
  const arm *model;
  std::size_t column;
  key addend;

  unsigned
  bits (std::size_t number) const
  {
    return problem->families[*model->family].columns[number].bits;
  }

  bool
  holds_for (const piece &p) const
  {
    const arm &other = problem->arms[p.arm];
    if (p.low != p.high || other.family != model->family
        || p.arm == problem->default_arm)
      return false;
    const key own
        = (problem->space.flip (p.low) + addend) & low_bits (bits (column));
    for (std::size_t c = 0; c < other.operands.size (); ++c)
      if (other.operands[c] != (c == column ? own : model->operands[c]))
        return false;
    return true;
  }

  merge_node
  entry () const
  {
    merge_node merge{ *model->family, {} };
    for (std::size_t c = 0; c < model->operands.size (); ++c)
      merge.operands.push_back (
          c == column ? binary (
              opcode::add, resize (index_value (problem->space.bits), bits (c)),
              addend)
                      : constant (model->operands[c], bits (c)));
    return merge;
  }
};

// One that holds for most of the keys that have an arm of a family.  A loop
// that waits for the result is left alone.
std::optional<identity>
find_identity (const switch_problem &problem)
{
  std::vector<piece> cases;
  std::copy_if (problem.pieces.begin (), problem.pieces.end (),
                std::back_inserter (cases), [&] (const piece &p) {
                  const std::optional<family_id> id
                      = problem.arms[p.arm].family;
                  return id && p.arm != problem.default_arm
                         && !problem.families[*id].gives_state
                         && !problem.families[*id].feeds_index;
                });
  if (cases.size () < tuning::fewest_like_arms)
    return {};
  for (const piece &sample :
       { cases[cases.size () / 2], cases.front (), cases.back () })
    {
      const arm &model = problem.arms[sample.arm];
      const std::vector<column> &columns
          = problem.families[*model.family].columns;
      for (std::size_t c = 0; c < columns.size (); ++c)
        {
          const identity found{ &problem, &model, c,
                                (model.operands[c]
                                 - problem.space.flip (sample.low))
                                    & low_bits (columns[c].bits) };
          const std::size_t count = std::count_if (
              cases.begin (), cases.end (),
              [&] (const piece &p) { return found.holds_for (p); });
          if (columns[c].holds == column::kind::integer
              && count >= tuning::fewest_like_arms && 2 * count > cases.size ())
            return found;
        }
    }
  return {};
}

// FROM, with ENTRY wherever it goes to the arm SHARED.
node_ptr
with_entry (const node &from, arm_id shared, const merge_node &entry)
{
  node copy = from;
  const auto redo
      = [&] (node_ptr &child) { child = with_entry (*child, shared, entry); };
  if (auto *branch = std::get_if<branch_node> (&copy.action))
    {
      redo (branch->yes);
      redo (branch->no);
    }
  else if (auto *jump = std::get_if<jump_node> (&copy.action))
    std::for_each (jump->successors.begin (), jump->successors.end (), redo);
  else if (const auto *exit = std::get_if<exit_node> (&copy.action);
           exit != nullptr && exit->arm == shared)
    copy.action = entry;
  return std::make_shared<node> (std::move (copy));
}

plan
plan_with (const identity &found, const settings &options,
           const cost_model &model)
{
  const switch_problem &problem = *found.problem;
  switch_problem simpler = problem;
  const auto shared = static_cast<arm_id> (problem.arms.size ());
  simpler.arms.emplace_back ();
  simpler.pieces.clear ();
  double weight = 0;
  cost own{ 0, model.arm_bytes (problem.families[*found.model->family]) };
  for (piece p : problem.pieces)
    {
      if (found.holds_for (p))
        {
          weight += p.weight;
          own.cycles += p.weight * problem.arms[p.arm].surplus_cycles;
          p.arm = shared;
        }
      append_folded (simpler.pieces, p);
    }
  const plan best = plan_switch (simpler, options, model.platform ()).chosen;
  const merge_node entry = found.entry ();
  own += model.compute (entry.operands[found.column], {}).weighted (weight);
  return { with_entry (*best.root, shared, entry), best.price + own,
           best.uses | lowering_set{ lowering::identity } };
}

} // namespace

void
try_identity (const switch_problem &problem, const settings &options,
              const target &platform, plan &chosen)
{
  const bool is_forced = options.forces (lowering::identity);
  if (!options.allows (lowering::identity)
      || (!is_forced && !(chosen.uses & options.forced).empty ()))
    return;
  const std::optional<identity> found = find_identity (problem);
  if (!found
      || (problem.families[*found->model->family].statements > 0
          && !options.allows (lowering::merge)))
    return;
  const cost_model model (platform, problem, options);
  const auto score = [&] (const plan &whole) {
    return model.score (whole.price)
           + (options.for_size ? 0 : risk_of (*whole.root, problem, model));
  };
  if (plan other = plan_with (*found, options, model);
      is_forced || score (other) < score (chosen))
    chosen = std::move (other);
}

} // namespace switchlower
