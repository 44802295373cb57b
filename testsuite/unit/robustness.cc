// Plans stay good when the input, or the processor, is not the one that was
// assumed.

#include "core/cost/risk.h"
#include "core/cost/weights.h"
#include "problems.h"

#include <boost/test/unit_test.hpp>

using namespace switchlower;
using namespace switchlower::test;

namespace
{

void
perturb (machine &cpu, random_source &random)
{
  const auto factor = [&] { return random () % 2 == 0 ? 0.7 : 1.3; };
  for (instruction *each :
       { &cpu.arithmetic, &cpu.shift, &cpu.bit_test, &cpu.load, &cpu.branch,
         &cpu.jump, &*cpu.multiply, &*cpu.select })
    {
      const double by = factor ();
      each->cycles *= by;
      each->latency *= by;
    }
  cpu.taken_cycles *= factor ();
  // A processor's two penalties both come from the length of its pipeline.
  const double depth = factor ();
  cpu.mispredict_cycles *= depth;
  cpu.jump_mispredict_cycles *= depth;
}

double
score_of (const plan &whole, const switch_problem &problem,
          const cost_model &model)
{
  return model.score ({ expected_cycles (*whole.root, problem, model),
                        whole.price.bytes })
         + risk_of (*whole.root, problem, model);
}

} // namespace

BOOST_AUTO_TEST_SUITE (robustness)

BOOST_AUTO_TEST_CASE (
    a_plan_is_nearly_as_good_on_a_processor_that_differs_by_30_percent)
{
  constexpr unsigned rounds = 400;
  double sum = 0;
  double worst = 0;
  unsigned beyond = 0;
  for (unsigned seed = 0; seed < rounds; ++seed)
    {
      random_source random (seed);
      switch_problem problem = random_problem (random);
      problem.loop.index_is_state = false;
      target other = on (x86 (64));
      perturb (other.cpu, random);
      const cost_model model (other, problem, {});
      const auto score_if_planned_for = [&] (const target &platform) {
        return 1
               + score_of (plan_switch (problem, {}, platform).chosen, problem,
                           model);
      };
      const double regret
          = score_if_planned_for (on (x86 (64))) / score_if_planned_for (other);
      beyond += regret > 1.3 ? 1 : 0;
      sum += regret;
      worst = std::max (worst, regret);
    }
  BOOST_TEST_MESSAGE ("mean " << sum / rounds << ", worst " << worst);
  BOOST_TEST (sum / rounds < 1.02);
  // The search is not exhaustive, and other numbers can lead it to a lucky
  // plan.
  BOOST_TEST (beyond <= rounds / 50);
}

BOOST_AUTO_TEST_CASE (without_evidence_a_dense_switch_gets_no_long_chain)
{
  switch_problem problem = evenly_spaced (9, 400, 1);
  problem.loop.role = loop_role::body;
  assign_weights (problem, { std::vector<arm_evidence> (10, { 0.1 }) });
  const auto branches = [&] {
    return count_branches (
        *plan_switch (problem, {}, on (x86 (64))).chosen.root);
  };
  BOOST_TEST (branches () == 1U);
  problem.has_evidence = true;
  BOOST_TEST (branches () > 4U);
}

BOOST_AUTO_TEST_CASE (without_evidence_misses_are_divided_no_more_than_by_gcc)
{
  std::vector<piece> cases;
  for (arm_id arm = 1; arm <= 36; ++arm)
    cases.push_back ({ arm, arm, arm, 1 });
  cases.push_back ({ 40000, 40000, 37, 1 });
  cases.push_back ({ 50000, 50000, 38, 1 });
  switch_problem problem = with_cases (cases);
  random_source random (1);
  make_constant (problem, random);
  problem.loop.role = loop_role::body;
  assign_weights (problem, { std::vector<arm_evidence> (39, { 1.0 / 39 }) });
  const plan chosen = plan_switch (problem, {}, on (x86 (64))).chosen;
  // GCC tests for the outliers only among the keys above the run.
  const node *above_the_run = end_for (problem, *chosen.root, 37);
  for (const key miss : { 39999, 40001, 50001 })
    BOOST_TEST (end_for (problem, *chosen.root, miss) == above_the_run);
  BOOST_TEST (chosen.uses.has (lowering::lookup));
}

BOOST_AUTO_TEST_SUITE_END ()
