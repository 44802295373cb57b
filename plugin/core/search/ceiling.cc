#include "core/search/ceiling.h"

#include "core/cost/risk.h"
#include "core/search/stock.h"

#include <algorithm>
#include <cmath>

namespace switchlower
{
namespace
{

// The default counts as one case.
std::vector<double>
cases_by_arm (const switch_problem &problem)
{
  std::vector<double> cases (problem.arms.size ());
  for (const piece &p : problem.pieces)
    cases[p.arm] = p.arm == problem.default_arm ? 1 : cases[p.arm] + 1;
  return cases;
}

// What the arm at END would not pay if it were merged.
double
closing_jump (const search &s, const node &end)
{
  const auto *exit = std::get_if<exit_node> (&end.action);
  return exit != nullptr && s.merges_into (exit->arm)
             ? s.model.cpu ().branch.cycles
             : 0;
}

struct path_cycles
{
  double longest = 0;
  // Summed over the cases.
  double total = 0;
};

path_cycles
time_paths (const search &s, const plan &whole)
{
  const switch_problem &problem = s.problem;
  const std::vector<double> cases_of_arm = cases_by_arm (problem);
  // By arm, and then by family.
  std::vector<double> cases (problem.arms.size () + problem.families.size ());
  std::vector<double> weights (cases.size ());
  for (arm_id arm = 0; arm < problem.arms.size (); ++arm)
    cases[s.destination (arm)] += cases_of_arm[arm];
  for (const piece &p : problem.pieces)
    weights[s.destination (p.arm)] += p.weight;

  path_cycles found;
  for_each_path (
      *whole.root, problem, s.model, [&] (const node &end, double cycles) {
        const auto *exit = std::get_if<exit_node> (&end.action);
        const std::size_t to
            = exit != nullptr ? s.destination (exit->arm)
                              : problem.arms.size ()
                                    + std::get<merge_node> (end.action).family;
        cycles += closing_jump (s, end);
        found.longest = std::max (found.longest, cycles);
        found.total += cycles * cases[to] * end.weight / weights[to];
      });
  return found;
}

} // namespace

std::optional<plan>
ceiling_for (const search &s, const region &all)
{
  const settings &options = s.options;
  if (!s.model.cpu ().worst || s.problem.has_evidence || options.for_size
      || options.quick || !options.forced.empty ())
    return {};
  std::optional<plan> stock = stock_plan (s, all);
  // Its tables were priced as if no arm could be merged.
  if (stock && stock->uses.has (lowering::table))
    {
      double &cycles = stock->price.cycles;
      cycles = expected_cycles (*stock->root, s.problem, s.model);
      for_each_path (*stock->root, s.problem, s.model,
                     [&] (const node &end, double) {
                       cycles += end.weight * closing_jump (s, end);
                     });
    }
  return stock;
}

std::function<bool (const plan &)>
no_slower_than (const search &s, const plan &ceiling)
{
  return [&s, most = time_paths (s, ceiling)] (const plan &other) {
    // Equal paths may have been summed in another order.
    constexpr double rounding = 1 + 1e-6;
    const path_cycles found = time_paths (s, other);
    // The ceiling is spared a subtraction that GCC's own tables make.
    const double spared = s.model.cpu ().arithmetic.cycles;
    const bool is_same = std::abs (found.total / most.total - 1) < rounding - 1;
    // Between two trees, GCC's layout decides unless the gain is clear.
    const double margin = other.uses.has (lowering::tree)
                                  && (other.uses - comparisons ()).empty ()
                              ? tuning::clearly_better
                              : rounding;
    return found.longest <= rounding * most.longest + spared
           && (found.total <= margin * most.total || is_same);
  };
}

void
hold_contest_below (search &s, const region &all, const plan &ceiling,
                    contest &best)
{
  best.admit_only (no_slower_than (s, ceiling));
  s.hold_contest (all, best);
  best.offer (ceiling);
  if (best.winner ()->root != ceiling.root)
    return;
  // Each strategy offers only its best plan.  One with no chains has shorter
  // paths.
  settings balanced = s.options;
  balanced.disabled |= { lowering::chain };
  search (s.problem, balanced, s.model).hold_contest (all, best);
}

} // namespace switchlower
