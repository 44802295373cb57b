// The search does not pass over its own better plan: taking a lowering away or
// insisting on one does not give a plan that scores clearly better.

#include "core/cost/longest_path.h"
#include "core/cost/risk.h"
#include "core/cost/tuning.h"
#include "core/cost/weights.h"
#include "core/search/ceiling.h"
#include "core/search/misses.h"
#include "problems.h"

#include <boost/test/unit_test.hpp>

#include <cmath>
#include <set>

using namespace switchlower;
using namespace switchlower::test;

namespace
{

std::vector<machine>
every_cpu ()
{
  return { x86 (64),      x86 (32),      sparc_v7 (), leon3 (),
           supersparc (), hypersparc (), sparc_v9 (), cautious_machine (64) };
}

// Each way of steering the search by one option.
std::vector<std::pair<std::string, settings>>
steerings (const settings &plain)
{
  std::vector<std::pair<std::string, settings>> all;
  for (std::size_t i = 0; i < lowering_names.size (); ++i)
    if (const auto one = static_cast<lowering> (i);
        switch_lowerings ().has (one))
      {
        const std::string name (lowering_names[i]);
        all.emplace_back ("disable=" + name, plain).second.disabled = { one };
        all.emplace_back ("force=" + name, plain).second.forced = { one };
      }
  settings &bare = all.emplace_back ("branches-only", plain).second;
  bare.data_tables = false;
  bare.disabled = { lowering::table, lowering::lookup, lowering::merge };
  return all;
}

// An arm that could have been merged is charged for the jump that ends it. This
// is the weight that OPTIONS spare that charge, by ruling the merge out.
double
uncharged_weight (const switch_problem &problem, const settings &options,
                  const node &n)
{
  double weight = 0;
  if (const auto *exit = std::get_if<exit_node> (&n.action))
    if (const auto family = problem.arms[exit->arm].family)
      if (!options.allows (lowering::lookup)
          || (!options.allows (lowering::merge)
              && problem.families[*family].statements > 0))
        weight = n.weight;
  for (const node *child : children (n))
    weight += uncharged_weight (problem, options, *child);
  return weight;
}

// Whether WHOLE keeps to the limit that GCC's code sets, if it sets one.
bool
keeps_to_ceiling (const switch_problem &problem, const settings &options,
                  const target &platform, const plan &whole)
{
  const cost_model model (platform, problem, options);
  const search s (problem, options, model);
  const region all{
    index_value (problem.space.bits), problem.space, problem.pieces, {}
  };
  const std::optional<plan> ceiling = ceiling_for (s, all);
  return ceiling ? no_slower_than (s, *ceiling) (whole)
                 : !misses_slowly (s, all, whole);
}

struct rival
{
  // Its score over that of the default plan.
  double ratio;
  std::string description;
};

rival
best_rival (const switch_problem &problem, bool for_size,
            const target &platform)
{
  settings plain;
  plain.for_size = for_size;
  const cost_model model (platform, problem, plain);
  const plan chosen = plan_switch (problem, plain, platform).chosen;
  const auto score = [&] (const plan &whole) {
    return model.score (whole.price)
           + (for_size ? 0 : risk_of (*whole.root, problem, model));
  };
  rival best{ 1, "none" };
  for (const auto &[name, options] : steerings (plain))
    {
      // One long chain is smallest of all, but a large switch is divided even
      // for size, to bound its time in a way that the score does not reward.
      if (for_size && (name == "disable=tree" || name == "force=chain")
          && problem.pieces.size () > tuning::pieces_for_comparisons_at_root)
        continue;
      plan other = plan_switch (problem, options, platform).chosen;
      other.price.cycles += uncharged_weight (problem, options, *other.root)
                            * platform.cpu.branch.cycles;
      if (score (other) < best.ratio * score (chosen)
          && keeps_to_ceiling (problem, plain, platform, other))
        best = { score (other) / score (chosen),
                 std::string (platform.cpu.name) + ": " + name + " gives "
                     + names_of (other.uses) + ", and the default "
                     + names_of (chosen.uses) };
    }
  return best;
}

// KEYS with an arm each, weighted as if nothing were known.
switch_problem
with_an_arm_each (const std::set<key> &keys, loop_role role)
{
  std::vector<piece> cases;
  cases.reserve (keys.size ());
  for (const key k : keys)
    cases.push_back ({ k, k, static_cast<arm_id> (cases.size () + 1) });
  switch_problem problem = with_cases (cases);
  problem.loop.role = role;
  evidence known;
  known.arms.assign (problem.arms.size (),
                     { 1.0 / static_cast<double> (problem.arms.size ()) });
  assign_weights (problem, known);
  return problem;
}

} // namespace

BOOST_AUTO_TEST_SUITE (choice)

BOOST_AUTO_TEST_CASE (no_option_improves_on_the_default_for_sparse_calls)
{
  random_source random (1);
  for (const machine &cpu : every_cpu ())
    for (const std::size_t count : { 12, 32, 48, 64, 100 })
      for (const key limit : { key{ 4000 }, low_bits (32) })
        {
          std::set<key> keys;
          while (keys.size () < count)
            keys.insert (random () % limit);
          for (const loop_role role : { loop_role::none, loop_role::body })
            {
              const rival best
                  = best_rival (with_an_arm_each (keys, role), false, on (cpu));
              BOOST_TEST (best.ratio >= tuning::clearly_better,
                          count << " cases on " << best.description);
            }
        }
}

BOOST_AUTO_TEST_CASE (no_option_improves_on_the_default_for_random_switches)
{
  constexpr unsigned rounds = 60;
  unsigned seed = 0;
  for (const machine &cpu : every_cpu ())
    for (unsigned round = 0; round < rounds; ++round)
      {
        random_source random (++seed);
        const rival best
            = best_rival (random_problem (random), round % 4 == 0, on (cpu));
        BOOST_TEST (best.ratio >= tuning::clearly_better,
                    "seed " << seed << " on " << best.description);
      }
}

// GCC makes one table of these, so a test for the likeliest case would lengthen
// the way to all the others.
BOOST_AUTO_TEST_CASE (only_evidence_makes_a_path_longer_than_gccs)
{
  switch_problem problem = evenly_spaced (20, 0, 1);
  for (piece &p : problem.pieces)
    p.weight = p.low == 7 ? 0.9 : 0.005;
  for (const machine &cpu : { leon3 (), supersparc () })
    {
      const auto bound = [&] (bool has_evidence) {
        problem.has_evidence = has_evidence;
        return longest_path (problem,
                             *plan_switch (problem, {}, on (cpu)).chosen.root,
                             on (cpu))
            .value ();
      };
      const switch_problem even = evenly_spaced (20, 0, 1);
      const unsigned one_table
          = longest_path (
                even,
                *plan_switch (even, only ({ lowering::table }), on (cpu))
                     .chosen.root,
                on (cpu))
                .value ();
      BOOST_TEST (bound (false) == one_table);
      BOOST_TEST (bound (true) > one_table);
    }
}

// -fno-jump-tables and -fno-bit-tests bind GCC too.  Each key is likelier than
// all that follow, which calls for one long chain.
BOOST_AUTO_TEST_CASE (gccs_code_is_a_ceiling_without_its_tables_or_masks)
{
  switch_problem problem = evenly_spaced (20, 0, 1);
  for (piece &p : problem.pieces)
    p.weight = p.low < 20 ? 2 * std::pow (3, -1 - static_cast<int> (p.low))
                          : std::pow (3, -20);
  for (const machine &cpu : { leon3 (), supersparc () })
    for (const lowering forbidden : { lowering::table, lowering::mask })
      {
        settings options;
        options.disabled = { forbidden };
        const auto bound = [&] (bool has_evidence) {
          problem.has_evidence = has_evidence;
          const plan chosen = plan_switch (problem, options, on (cpu)).chosen;
          BOOST_TEST (!chosen.uses.has (forbidden));
          return longest_path (problem, *chosen.root, on (cpu)).value ();
        };
        BOOST_TEST (bound (false) < bound (true));
      }
}

BOOST_AUTO_TEST_SUITE_END ()
