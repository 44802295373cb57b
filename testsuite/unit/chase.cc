// The SuperSPARC model gives the figures that David Chase worked out for it.

#include "core/search/search.h"
#include "core/text/print.h"
#include "problems.h"

#include <boost/test/unit_test.hpp>

using namespace switchlower;
using namespace switchlower::test;

namespace
{

// The cycles of a binary search over COUNT equally likely cases, down to linear
// tails of TAIL, each of which ends in the default.
double
search_cycles (unsigned count, unsigned tail)
{
  const switch_problem problem = evenly_spaced (count, 10, 10);
  const cost_model model (on (supersparc ()), problem, {});
  const value x = index_value (32);
  const std::function<double (unsigned)> among = [&] (unsigned cases) {
    if (cases == 0)
      return 0.0;
    const bool splits = cases > tail;
    const unsigned yes = splits ? cases / 2 : 1;
    const value test
        = binary (splits ? opcode::at_most : opcode::equal, x, 100);
    const double own = model
                           .branch (model.test (test, x), 1.0 * yes / count,
                                    1.0 * (cases - yes) / count)
                           .cycles;
    return own + (splits ? among (yes) : 0) + among (cases - yes);
  };
  return among (count);
}

plan
planned (const switch_problem &problem, const settings &options)
{
  return plan_switch (problem, options, on (supersparc ())).chosen;
}

settings
forcing (lowering l)
{
  settings options = only ({ l });
  options.forced = { l };
  return options;
}

} // namespace

BOOST_AUTO_TEST_SUITE (chase, *boost::unit_test::tolerance (1e-6))

BOOST_AUTO_TEST_CASE (a_linear_search_costs_one_more_than_its_length)
{
  for (unsigned count = 1; count <= 12; ++count)
    {
      BOOST_TEST (search_cycles (count, count) == count + 1.0);
      BOOST_TEST (
          planned (evenly_spaced (count, 10, 10), forcing (lowering::chain))
              .price.cycles
          == count + 1.0);
    }
}

BOOST_AUTO_TEST_CASE (a_table_with_its_range_check_costs_eight)
{
  BOOST_TEST (
      planned (evenly_spaced (20, 0, 1), forcing (lowering::table)).price.cycles
      == 8.0);
}

BOOST_AUTO_TEST_CASE (linear_and_binary_break_even_at_four)
{
  BOOST_TEST (search_cycles (2, 2) < search_cycles (2, 1));
  BOOST_TEST (search_cycles (4, 4) == search_cycles (4, 2));
  BOOST_TEST (search_cycles (6, 6) > search_cycles (6, 3));
}

BOOST_AUTO_TEST_CASE (binary_searches)
{
  BOOST_TEST (search_cycles (4, 4) == 5.0);
  BOOST_TEST (search_cycles (8, 4) == 7.0);
  BOOST_TEST (search_cycles (12, 3) == 8.0);
  BOOST_TEST (search_cycles (16, 4) == 9.0);
}

BOOST_AUTO_TEST_CASE (the_planner_does_at_least_as_well)
{
  const settings trees
      = only ({ lowering::tree, lowering::chain, lowering::interval });
  for (const auto &[count, tail] :
       { std::pair (4U, 4U), { 8U, 4U }, { 12U, 3U }, { 16U, 4U } })
    BOOST_TEST (planned (evenly_spaced (count, 10, 10), trees).price.cycles
                <= search_cycles (count, tail));
  BOOST_TEST (planned (evenly_spaced (4, 0, 1), {}).uses.has (lowering::table)
              == false);
  BOOST_TEST (
      planned (evenly_spaced (40, 0, 1), {}).uses.has (lowering::table));
}

BOOST_AUTO_TEST_CASE (the_likely_middle_interval_is_tested_first)
{
  switch_problem problem = with_cases (
      { { 0, 99, 1, 0.25 }, { 100, 199, 2, 0.5 }, { 200, 299, 3, 0.25 } });
  problem.has_evidence = true;
  const std::string text = plan_text (problem, planned (problem, {}));
  BOOST_TEST (text.substr (0, text.find ('[')) == "  if (x - 100) <= 99  ");
}

BOOST_AUTO_TEST_SUITE_END ()
