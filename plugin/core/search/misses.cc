#include "core/search/misses.h"

#include "core/search/stock.h"

#include <algorithm>

namespace switchlower
{
namespace
{

// Weights of the default's keys.
struct misses
{
  double all = 0;
  // Those that a branch or a jump sends another way than most.
  double astray = 0;
  // Those that go through the work of a family.
  double merged = 0;
};

misses
misses_through (const node &n, const switch_problem &problem)
{
  if (const auto *exit = std::get_if<exit_node> (&n.action))
    return { exit->arm == problem.default_arm ? n.weight : 0 };
  if (const auto *merge = std::get_if<merge_node> (&n.action))
    return { merge->default_weight, 0, merge->default_weight };
  misses found;
  double most = 0;
  for (const node *child : children (n))
    {
      const misses below = misses_through (*child, problem);
      found.all += below.all;
      found.astray += below.astray;
      found.merged += below.merged;
      most = std::max (most, below.all);
    }
  found.astray += found.all - most;
  return found;
}

// What a dispatch takes in WHOLE on an input of nothing but misses.
double
cycles_of_miss (const search &s, const plan &whole)
{
  const misses found = misses_through (*whole.root, s.problem);
  if (found.all == 0)
    return tuning::predicted_miss_cycles;
  return tuning::predicted_miss_cycles
         + (found.astray * s.model.cpu ().mispredict_cycles
            + found.merged * s.problem.default_delay)
               / found.all;
}

bool
is_quick_beside (const search &s, const plan &whole, double cycles)
{
  return cycles_of_miss (s, whole) <= tuning::slower_misses * cycles;
}

} // namespace

bool
misses_slowly (const search &s, const region &all, const plan &whole)
{
  if (!s.problem.guessed || s.problem.default_is_cold
      || !s.model.cpu ().out_of_order || s.options.for_size
      || is_quick_beside (s, whole, tuning::predicted_miss_cycles))
    return false;
  const std::optional<plan> stock = stock_plan (s, all);
  return stock && !is_quick_beside (s, whole, cycles_of_miss (s, *stock));
}

plan
plan_for_misses (search &s, const region &all)
{
  const plan stock = stock_plan (s, all).value ();
  contest best (s, unbounded);
  best.weigh_risks ();
  best.admit_only (
      [&s, cycles = cycles_of_miss (s, stock)] (const plan &other) {
        return is_quick_beside (s, other, cycles);
      });
  best.offer (stock);
  s.hold_contest (all, best);
  return best.winner ().value ();
}

} // namespace switchlower
