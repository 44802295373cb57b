#include "core/cost/risk.h"

#include "core/cost/tuning.h"

#include <algorithm>

namespace switchlower
{
namespace
{

struct survey
{
  double expected = 0;
  // The slowest path, if one key comes over and over and all is predicted.
  double slowest = 0;
  // What reaches the default, and the most that does so by one path.
  double to_default = 0;
  double by_one_path = 0;
  // The cycles of that one path, if all is predicted.
  double usual_miss = 0;
  // The wait for the conditions that are guessed wrong, on random input.
  double late_recovery = 0;
};

class surveyor
{
public:
  surveyor (const switch_problem &problem, const cost_model &model)
      : m_problem (problem), m_model (model)
  {
  }

  // What the two nodes above N computed is at hand, and took SO_FAR cycles.
  void
  visit (const node &n, const value &older, const value &newer, double so_far)
  {
    const machine &cpu = m_model.cpu ();
    double own = 0;
    double wait = 0;
    for (const value &v : values_of (n))
      {
        own += m_model.compute (v, { older, newer }).cycles;
        if (const auto *merge = std::get_if<merge_node> (&n.action))
          wait = std::max (
              wait,
              m_model.wait_for (v, m_problem.families[merge->family]).cycles);
      }
    found.expected += n.weight * (own + wait);
    so_far += own + wait;
    found.slowest = std::max (found.slowest, so_far);
    if (at_end && children (n).empty ())
      at_end (n, so_far);

    if (const auto *branch = std::get_if<branch_node> (&n.action))
      {
        found.expected
            += m_model
                   .branch (m_model.test (branch->condition, branch->condition),
                            branch->yes->weight, branch->no->weight)
                   .cycles;
        found.late_recovery
            += std::min (branch->yes->weight, branch->no->weight)
               * m_model.latency (branch->condition);
        for (const bool yes : { true, false })
          visit (yes ? *branch->yes : *branch->no, newer, branch->condition,
                 so_far + cpu.branch.cycles + side_cycles (*branch, yes));
      }
    else if (const auto *jump = std::get_if<jump_node> (&n.action))
      {
        spread all{ n.weight };
        for (const node_ptr &successor : jump->successors)
          {
            all.heaviest = std::max (all.heaviest, successor->weight);
            visit (*successor, newer, jump->slot,
                   so_far + jump_cycles (jump->slot));
          }
        found.expected += m_model.jump (jump->slot, 0, all).cycles;
      }
    else if (const auto *exit = std::get_if<exit_node> (&n.action);
             exit != nullptr && exit->arm == m_problem.default_arm)
      {
        found.to_default += n.weight;
        if (n.weight > found.by_one_path)
          {
            found.by_one_path = n.weight;
            found.usual_miss = so_far;
          }
      }
  }

  survey found;
  std::function<void (const node &, double)> at_end;

private:
  // What the side YES of BRANCH pays for where it is laid out.
  double
  side_cycles (const branch_node &branch, bool yes) const
  {
    const machine &cpu = m_model.cpu ();
    // Either side of an even test may be the one that falls through and waits.
    if (cpu.expects_taken
        && std::max (branch.yes_share, 1 - branch.yes_share)
               < tuning::worth_taking)
      return cpu.taken_cycles / 2;
    return yes == (branch.yes_share < 0.5) ? cpu.taken_cycles : 0;
  }

  double
  jump_cycles (const value &slot) const
  {
    const machine &cpu = m_model.cpu ();
    return cpu.out_of_order ? cpu.steady_jump_cycles.value_or (cpu.jump.cycles)
                                  + cpu.taken_cycles
                            : m_model.jump (slot, 0, { 1 }).cycles;
  }

  const switch_problem &m_problem;
  const cost_model &m_model;
};

survey
survey_of (const node &root, const switch_problem &problem,
           const cost_model &model)
{
  surveyor walk (problem, model);
  walk.visit (root, nullptr, nullptr, 0);
  return walk.found;
}

} // namespace

bool
only_steps (const switch_problem &problem)
{
  return std::all_of (
      problem.arms.begin (), problem.arms.end (), [&] (const arm &a) {
        return a.family && problem.families[*a.family].feeds_index;
      });
}

double
expected_cycles (const node &root, const switch_problem &problem,
                 const cost_model &model)
{
  return survey_of (root, problem, model).expected;
}

void
for_each_path (const node &root, const switch_problem &problem,
               const cost_model &model,
               const std::function<void (const node &, double)> &visit)
{
  surveyor walk (problem, model);
  walk.at_end = visit;
  walk.visit (root, nullptr, nullptr, 0);
}

double
risk_of (const node &root, const switch_problem &problem,
         const cost_model &model)
{
  if (problem.has_evidence || !model.cpu ().out_of_order)
    return 0;
  const survey found = survey_of (root, problem, model);
  // Branches beat a lookup of the step only while they are predicted.
  const double late_recovery = only_steps (problem) ? found.late_recovery : 0;
  const double usual_miss = problem.default_is_cold ? 0 : found.usual_miss;
  return model.score (
      { tuning::slowest_path_share * found.slowest
            + tuning::least_default_share * usual_miss + late_recovery
            + tuning::unpredictable_within_default * found.to_default
                  * (found.to_default - found.by_one_path)
                  * model.cpu ().mispredict_cycles,
        0 });
}

} // namespace switchlower
