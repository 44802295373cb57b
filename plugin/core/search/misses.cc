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
};

misses
misses_through (const node &n, const switch_problem &problem)
{
  if (const auto *exit = std::get_if<exit_node> (&n.action))
    return { exit->arm == problem.default_arm ? n.weight : 0 };
  if (const auto *merge = std::get_if<merge_node> (&n.action))
    return { merge->default_weight };
  misses found;
  double most = 0;
  for (const node *child : children (n))
    {
      const misses below = misses_through (*child, problem);
      found.all += below.all;
      found.astray += below.astray;
      most = std::max (most, below.all);
    }
  found.astray += found.all - most;
  return found;
}

double
share_astray (const search &s, const plan &whole)
{
  const misses found = misses_through (*whole.root, s.problem);
  return found.all > 0 ? found.astray / found.all : 0;
}

// Whether an input of nothing but misses is about as quick in WHOLE as in code
// that sends the share ASTRAY of them another way.
bool
is_quick_beside (const search &s, const plan &whole, double astray)
{
  const auto cycles = [&] (double share) {
    return tuning::predicted_miss_cycles
           + share * s.model.cpu ().mispredict_cycles;
  };
  return cycles (share_astray (s, whole))
         <= tuning::slower_misses * cycles (astray);
}

} // namespace

bool
misses_slowly (const search &s, const region &all, const plan &whole)
{
  if (!s.problem.guessed || s.problem.default_is_cold
      || !s.model.cpu ().out_of_order || s.options.for_size
      || is_quick_beside (s, whole, 0))
    return false;
  const std::optional<plan> stock = stock_plan (s, all);
  return stock && !is_quick_beside (s, whole, share_astray (s, *stock));
}

plan
plan_for_misses (search &s, const region &all)
{
  const plan stock = stock_plan (s, all).value ();
  contest best (s, unbounded);
  best.weigh_risks ();
  best.admit_only ([&s, astray = share_astray (s, stock)] (const plan &other) {
    return is_quick_beside (s, other, astray);
  });
  best.offer (stock);
  s.hold_contest (all, best);
  return best.winner ().value ();
}

} // namespace switchlower
