#include "core/search/planner.h"

#include "core/cost/risk.h"
#include "core/search/ceiling.h"
#include "core/search/misses.h"
#include "core/search/stock.h"

#include <algorithm>
#include <set>

namespace switchlower
{
namespace
{

region
whole_switch (const switch_problem &problem, const settings &options,
              const cost_model &model)
{
  region all{ index_value (problem.space.bits),
              problem.space,
              problem.pieces,
              {},
              !options.quick };
  std::vector<double> pieces_of (problem.arms.size ());
  for (const piece &p : all.pieces)
    ++pieces_of[p.arm];
  for (piece &p : all.pieces)
    if (const auto family = problem.arms[p.arm].family)
      p.arm_bytes
          = model.arm_bytes (problem.families[*family]) / pieces_of[p.arm];
  return all;
}

// Whether CHOSEN gains enough over STOCK to depart from GCC's code for it.
bool
is_worth_departing (const search &s, const plan &chosen, const plan &stock)
{
  // A scanner's input mixes its keys, so no one path says much about it.
  const bool weighs_risk = !s.options.for_size && !s.problem.loop.ends_loop ();
  const auto score = [&] (const plan &p) {
    return s.model.score (p.price)
           + (weighs_risk ? risk_of (*p.root, s.problem, s.model) : 0);
  };
  // The model does not see the layout.  That decides how long each branch is,
  // and which of two ways to compare is the quicker.  Code for steps differs
  // by more than layout, since GCC makes selects of some of its branches.
  const bool turns_on_layout
      = s.options.for_size
        || ((chosen.uses - comparisons ()).empty () && !only_steps (s.problem));
  return score (chosen)
         < (turns_on_layout ? tuning::clearly_better : 1) * score (stock);
}

// Sets the plan in FOUND, which is for ALL, against GCC's own code.
void
weigh_against_stock (const search &s, const region &all, outcome &found)
{
  // For speed, evidence makes the model worth trusting.  And nothing that GCC
  // makes of the arms matches a lookup on unpredictable input.
  if (!s.options.for_size
      && (s.problem.has_evidence || found.chosen.uses.has (lowering::lookup)))
    return;
  const std::optional<plan> stock = stock_plan (s, all);
  // A lone table or set of masks is the same code, whoever makes it.
  if (!stock
      || (stock->uses == found.chosen.uses
          && !stock->uses.has (lowering::tree)))
    return;
  found.matched_by_stock = !is_worth_departing (s, found.chosen, *stock);
  if (found.matched_by_stock && !s.options.for_size
      && stock->uses.has (lowering::table))
    found.chosen = *stock;
}

outcome
run_search (const switch_problem &problem, const settings &options,
            const target &platform, std::vector<plan> *log)
{
  assert (!problem.pieces.empty ());
  assert (std::all_of (problem.pieces.begin (), problem.pieces.end (),
                       [] (const piece &p) { return p.weight > 0; }));
  const cost_model model (platform, problem, options);
  // What the search cannot use must not keep it looking.
  settings planning = options;
  planning.forced = (options.forced & switch_lowerings ()) - options.disabled;
  search s (problem, planning, model);
  contest best (s, unbounded);
  if (!options.for_size && !options.quick)
    best.weigh_risks ();
  if (log != nullptr)
    best.record_in (*log);
  const region all = whole_switch (problem, planning, model);
  const std::optional<plan> ceiling = ceiling_for (s, all);
  if (ceiling)
    hold_contest_below (s, all, *ceiling, best);
  else
    s.hold_contest (all, best);
  outcome found{ best.winner ().value (), s.exhausted () };
  // GCC may not know why a table or a mask is ruled out, and would make one.
  if (!options.allows (lowering::defer) || !options.allows (lowering::table)
      || !options.allows (lowering::mask))
    return found;
  if (ceiling)
    found.matched_by_stock = is_within_error (s, found.chosen, *ceiling);
  else if (!options.quick && !model.cpu ().worst && !best.settled_by_force ())
    {
      if (misses_slowly (s, all, found.chosen))
        found.chosen = plan_for_misses (s, all);
      weigh_against_stock (s, all, found);
    }
  return found;
}

} // namespace

outcome
plan_switch (const switch_problem &problem, const settings &options,
             const target &platform)
{
  return run_search (problem, options, platform, nullptr);
}

std::vector<plan>
list_candidates (const switch_problem &problem, const settings &options,
                 const target &platform)
{
  std::vector<plan> all;
  run_search (problem, options, platform, &all);
  const cost_model model (platform, problem, options);
  std::stable_sort (all.begin (), all.end (),
                    [&] (const plan &a, const plan &b) {
                      return model.score (a.price) < model.score (b.price);
                    });
  std::set<std::string> kinds;
  std::vector<plan> distinct;
  for (plan &candidate : all)
    if (kinds.insert (names_of (candidate.uses)).second)
      distinct.push_back (std::move (candidate));
  return distinct;
}

} // namespace switchlower
