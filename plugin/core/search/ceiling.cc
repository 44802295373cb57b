#include "core/search/ceiling.h"

#include "core/cost/risk.h"
#include "core/search/slots.h"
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

// Whether the arm at END only gives a constant, which the test that leads there
// can do in passing.
bool
fits_delay_slot (const search &s, const node &end)
{
  const auto *exit = std::get_if<exit_node> (&end.action);
  if (exit == nullptr || !s.problem.arms[exit->arm].family)
    return false;
  const family &work = s.problem.families[*s.problem.arms[exit->arm].family];
  return work.statements == 0 && work.columns.size () == 1;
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
  std::vector<double> weight_of_arm (problem.arms.size ());
  for (const piece &p : problem.pieces)
    weight_of_arm[p.arm] += p.weight;
  // For each family, what no path takes to an arm of its own.
  struct merged_paths
  {
    double cases = 0;
    double weight = 0;
    double weighted_cycles = 0;
  };
  std::vector<merged_paths> merged (problem.families.size ());
  for (arm_id arm = 0; arm < problem.arms.size (); ++arm)
    if (const auto family = problem.arms[arm].family)
      merged[*family].cases += cases_of_arm[arm];

  path_cycles found;
  for_each_path (
      *whole.root, problem, s.model, [&] (const node &end, double cycles) {
        if (whole.uses.has (lowering::table) || !fits_delay_slot (s, end))
          cycles += closing_jump (s, end);
        found.longest = std::max (found.longest, cycles);
        if (const auto *merge = std::get_if<merge_node> (&end.action))
          {
            merged[merge->family].weight += end.weight;
            merged[merge->family].weighted_cycles += end.weight * cycles;
            return;
          }
        const arm_id arm = std::get<exit_node> (end.action).arm;
        const double cases
            = cases_of_arm[arm] * end.weight / weight_of_arm[arm];
        found.total += cycles * cases;
        if (const auto family = problem.arms[arm].family)
          merged[*family].cases -= cases;
      });
  for (const merged_paths &paths : merged)
    if (paths.weight > 0)
      found.total += paths.cases * paths.weighted_cycles / paths.weight;
  return found;
}

// Where all cases of a wide index have an upper word of zero, GCC tests that
// word once.
std::optional<plan>
stock_plan_by_words (const search &s, const region &all)
{
  const unsigned word_bits = s.model.cpu ().word_bits;
  if (all.space.bits <= word_bits)
    return stock_plan (s, all);
  const indexing words = up_to (
      rebased (all, all.space.flip (0), all.space.bits), low_bits (word_bits));
  if (words.missed.pieces.empty () || words.found.empty ()
      || words.missed.only_arm () != s.problem.default_arm
      || !s.problem.default_arm)
    return stock_plan (s, all);
  const std::optional<plan> lower = stock_plan (
      s, all.renumbered (resize (words.slot, word_bits), words.found));
  if (!lower)
    return {};
  return s.branch (words.hit, s.model.test (words.hit, all.subject), *lower,
                   s.exit (words.missed));
}

// What share of the cycles of GCC's comparisons CHOSEN may take at most.
double
margin_over_comparisons (const search &s, const plan &chosen)
{
  // Outside a loop, a hash first builds the address of each of its tables.
  const loop_facts &loop = s.problem.loop;
  if (chosen.uses.has (lowering::lookup)
      && (loop.in_loop () || !chosen.uses.has (lowering::hash)))
    return tuning::better_by_lookup;
  // GCC threads most tests of a state away.  In other loops, our tests and our
  // latches get the better layout.
  return loop.index_is_state
                 || (s.model.cpu ().expects_taken && !loop.in_loop ())
             ? tuning::surely_better
             : tuning::clearly_better;
}

} // namespace

std::optional<plan>
ceiling_for (const search &s, const region &all)
{
  const settings &options = s.options;
  if (!s.model.cpu ().worst || s.problem.has_evidence || options.for_size
      || options.quick || !options.forced.empty ())
    return {};
  std::optional<plan> stock = stock_plan_by_words (s, all);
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
    // GCC's layout decides unless the gain is clear, or the arms are merged.
    const double margin = other.uses.has (lowering::lookup)
                                  || !s.options.allows (lowering::defer)
                              ? rounding
                              : tuning::clearly_better;
    return found.longest <= rounding * most.longest + spared
           && (found.total <= margin * most.total || is_same);
  };
}

bool
is_within_error (const search &s, const plan &chosen, const plan &ceiling)
{
  const path_cycles ours = time_paths (s, chosen);
  const path_cycles stock = time_paths (s, ceiling);
  // The layout may add a jump to any path.
  const bool may_be_longer
      = ours.longest > std::max (tuning::clearly_better * stock.longest,
                                 stock.longest - s.model.cpu ().branch.cycles);
  // GCC's tables come out as the model has them, and ours get a better layout.
  // But the tree beside them may be shaped differently.
  if (ceiling.uses.has (lowering::table))
    return may_be_longer
           && count_branches (*ceiling.root) > tuning::branches_beside_a_table;
  return may_be_longer
         || ours.total > margin_over_comparisons (s, chosen) * stock.total;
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
