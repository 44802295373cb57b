#include "core/search/planner.h"

#include "core/search/search.h"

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
  s.hold_contest (whole_switch (problem, planning, model), best);
  return { best.winner ().value (), s.exhausted () };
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
