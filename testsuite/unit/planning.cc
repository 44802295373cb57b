// Plans equal their problems, keep to their settings, and are the best there is
// when small.

#include "core/prove/bounds.h"
#include "core/prove/prove.h"
#include "core/search/region.h"
#include "core/text/print.h"
#include "problems.h"

#include <boost/test/unit_test.hpp>

using namespace switchlower;
using namespace switchlower::test;

namespace
{

const lowering_set comparisons{ lowering::tree, lowering::chain,
                                lowering::interval };

void
for_each_operation (const node &n,
                    const std::function<void (const operation &)> &visit)
{
  for (const value &v : values_of (n))
    for_each_operation (v, visit);
  for (const node *child : children (n))
    for_each_operation (*child, visit);
}

// Every tree of interval tests, with or without a second branch on an equality.
double
brute_force (const cost_model &model, const region &live)
{
  if (live.only_arm ())
    return 0;
  const auto begin = live.pieces.begin ();
  const auto end = live.pieces.end ();
  double least = 1e9;
  for (auto first = begin; first != end; ++first)
    for (auto last = first; last != end - (first == begin ? 1 : 0); ++last)
      {
        const region inner = live.with ({ first, last + 1 });
        const region below = live.with ({ begin, first });
        const region above = live.with ({ last + 1, end });
        region outer = below;
        outer.pieces.insert (outer.pieces.end (), last + 1, end);
        const value test = within (live, { first->low, last->high },
                                   { first != begin, last + 1 != end });
        const double tested
            = model.score (model.branch (model.test (test, live.subject),
                                         inner.weight (), outer.weight ()))
              + brute_force (model, inner);
        least = std::min (least, tested + brute_force (model, outer));
        if (first->low == last->high && first != begin && last + 1 != end)
          least = std::min (least,
                            tested
                                + model.score (model.branch (
                                    model.test (live.subject, live.subject),
                                    below.weight (), above.weight ()))
                                + brute_force (model, below)
                                + brute_force (model, above));
      }
  return least;
}

} // namespace

BOOST_AUTO_TEST_SUITE (planning)

BOOST_AUTO_TEST_CASE (
    random_plans_are_proved_run_right_and_keep_to_their_settings)
{
  lowering_set seen;
  for (unsigned seed = 0; seed < 3000; ++seed)
    BOOST_TEST_CONTEXT ("seed " << seed)
    {
      random_source random (seed);
      const switch_problem problem = random_problem (random);
      const settings options = random_settings (random);
      const target platform = random_target (random);
      const plan chosen = plan_switch (problem, options, platform).chosen;
      seen |= chosen.uses;
      BOOST_REQUIRE_EQUAL (find_fault (problem, *chosen.root).value_or (""),
                           "");
      for (const piece &p : problem.pieces)
        for (const key k : keys_to_try (problem, p, random))
          BOOST_REQUIRE (runs_right (problem, *chosen.root, p, k));

      // Comparisons are the last resort, whatever is disabled.
      BOOST_TEST (names_of (chosen.uses & (options.disabled - comparisons))
                  == "");
      BOOST_TEST (chosen.root->weight == 1.0,
                  boost::test_tools::tolerance (1e-6));
      for_each_operation (*chosen.root, [&] (const operation &op) {
        BOOST_REQUIRE (op.code != opcode::load || options.data_tables);
        BOOST_REQUIRE (op.code != opcode::hidden || options.hides_values);
        BOOST_REQUIRE ((op.code != opcode::select && op.code != opcode::minimum)
                       || options.selects);
        BOOST_REQUIRE (op.code != opcode::multiply
                       || platform.cpu.multiplies (op.bits));
      });
    }
  BOOST_TEST (names_of (switch_lowerings () - seen) == "");
}

// No branch may be needed to keep a load within its table.
BOOST_AUTO_TEST_CASE (clamped_loads_are_in_bounds_for_any_index)
{
  unsigned loads = 0;
  for (unsigned seed = 0; seed < 600; ++seed)
    {
      random_source random (seed);
      const switch_problem problem = random_problem (random);
      settings options;
      options.clamps_loads = true;
      options.disabled = { lowering::table };
      const plan chosen = plan_switch (problem, options, on (x86 (64))).chosen;
      BOOST_REQUIRE (!find_fault (problem, *chosen.root));
      for_each_operation (*chosen.root, [&] (const operation &op) {
        if (op.code != opcode::load)
          return;
        ++loads;
        bool is_hidden = false;
        for_each_operation (op.operands[0], [&] (const operation &input) {
          is_hidden = is_hidden || input.code == opcode::hidden;
        });
        BOOST_TEST (is_hidden, "seed " << seed);
        for (unsigned i = 0; i < 20; ++i)
          {
            const key any
                = (key{ random () } << 64 | random ()) >> random () % 128
                  & low_bits (problem.space.bits);
            bounds_evaluator values;
            values.assume ({ any, any });
            const auto slot = values.bounds (op.operands[0]);
            BOOST_TEST ((slot && slot->high < op.data->entries.size ()),
                        "seed " << seed);
          }
      });
    }
  BOOST_TEST (loads > 100U);
}

BOOST_AUTO_TEST_CASE (a_jump_is_threaded_exactly_when_it_is_priced_so)
{
  switch_problem problem = evenly_spaced (40, 0, 1);
  const auto planned = [&] (const settings &options) {
    return plan_switch (problem, options, on (x86 (64))).chosen;
  };
  settings unthreaded;
  unthreaded.disabled = { lowering::thread };
  BOOST_TEST (!planned ({}).uses.has (lowering::thread));
  problem.loop.role = loop_role::interpreter;
  BOOST_TEST (planned ({}).uses.has (lowering::thread));
  BOOST_TEST (!planned (unthreaded).uses.has (lowering::thread));
  BOOST_TEST (planned ({}).price.cycles < planned (unthreaded).price.cycles);
}

BOOST_AUTO_TEST_CASE (a_bare_jump_is_padded_and_proved)
{
  switch_problem problem;
  problem.arms.resize (2);
  problem.pieces = { { 2, 4, 0, 0.5 }, { 5, 9, 1, 0.5 } };
  const plan bare = plan_bare_jump (problem, false);
  const auto &jump = std::get<jump_node> (bare.root->action);
  BOOST_TEST (jump.successor_of_slot.size () == 10U);
  BOOST_TEST ((jump.slot->code == opcode::index));
  BOOST_TEST (!find_fault (problem, *bare.root));
}

BOOST_AUTO_TEST_CASE (planning_twice_gives_the_same_plan)
{
  for (unsigned seed = 0; seed < 100; ++seed)
    {
      random_source random (seed);
      const switch_problem problem = random_problem (random);
      const auto planned = [&] {
        return plan_text (problem,
                          plan_switch (problem, {}, on (x86 (64))).chosen);
      };
      BOOST_TEST (planned () == planned ());
    }
}

BOOST_AUTO_TEST_CASE (small_trees_cost_what_brute_force_finds_best)
{
  for (unsigned seed = 0; seed < 150; ++seed)
    BOOST_TEST_CONTEXT ("seed " << seed)
    {
      random_source random (seed);
      switch_problem problem;
      problem.arms.resize (4);
      problem.default_arm = 0;
      problem.has_evidence = true;
      for (key next = random () % 9000; problem.pieces.size () < 3 + seed % 5;)
        {
          const key high = next + (random () % 2 == 0 ? 0 : random () % 500);
          problem.pieces.push_back (
              { next, high, static_cast<arm_id> (random () % 4),
                static_cast<double> (1 + random () % 100) / 300 });
          next = high + 1;
        }
      settings options = only (comparisons);
      options.for_size = seed % 3 == 0;
      const target platform = random_target (random);
      const cost_model model (platform, problem, options);
      const region all{ index_value (32), problem.space, problem.pieces, {} };
      BOOST_TEST (
          model.score (plan_switch (problem, options, platform).chosen.price)
              == brute_force (model, all),
          boost::test_tools::tolerance (1e-9));
    }
}

BOOST_AUTO_TEST_CASE (a_table_is_allowed_at_one_in_eight_and_no_further)
{
  settings options = only (comparisons | lowering_set{ lowering::table });
  options.forced = { lowering::table };
  const auto is_one_table = [&] (key last) {
    const switch_problem problem
        = with_cases ({ { 1000, 1000, 1, 0.5 }, { last, last, 2, 0.5 } });
    return plan_switch (problem, options, on (x86 (64)))
        .chosen.uses.has (lowering::table);
  };
  BOOST_TEST (is_one_table (1015));
  BOOST_TEST (!is_one_table (1016));
  options.for_size = true;
  BOOST_TEST (is_one_table (1005));
  BOOST_TEST (!is_one_table (1006));
}

BOOST_AUTO_TEST_CASE (many_sparse_keys_get_one_compact_hash)
{
  random_source random (1);
  std::vector<piece> cases;
  for (key k = 0; cases.size () < 100000; k += 2 + random () % 40000)
    cases.push_back ({ k, k, static_cast<arm_id> (1 + cases.size ()), 1e-5 });
  switch_problem problem = with_cases (cases);
  make_constant (problem, random);
  const outcome planned = plan_switch (problem, {}, on (x86 (64)));
  const plan &chosen = planned.chosen;
  BOOST_TEST (!planned.cut_short);
  BOOST_TEST (names_of (chosen.uses) == "hash, lookup");
  BOOST_TEST (chosen.price.bytes < 10 * 100000);
  BOOST_TEST (!find_fault (problem, *chosen.root));
}

BOOST_AUTO_TEST_SUITE_END ()
