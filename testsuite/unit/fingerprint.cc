// Problems that differ anywhere must not share a plan.

#include "core/search/fingerprint.h"

#include <boost/test/unit_test.hpp>
#include <set>

using namespace switchlower;

BOOST_AUTO_TEST_CASE (a_fingerprint_shows_each_change)
{
  switch_problem problem;
  problem.pieces = { { 0, 9, 0, 0.5 }, { 10, 20, 1, 0.5 } };
  problem.arms = { { 0, { 1 } }, { 0, { 2 } } };
  problem.families = { { { column{} } } };
  settings options;
  BOOST_TEST (fingerprint (problem, options)
              == fingerprint (switch_problem (problem), settings ()));

  std::set<std::string> seen;
  const auto is_new
      = [&] { return seen.insert (fingerprint (problem, options)).second; };
  BOOST_TEST (is_new ());
  problem.pieces[1].high += key{ 1 } << 64;
  BOOST_TEST (is_new ());
  problem.pieces[0].weight = 0.25;
  BOOST_TEST (is_new ());
  problem.arms[0].operands.push_back (2);
  problem.arms[1].operands.clear ();
  BOOST_TEST (is_new ());
  problem.families[0].columns[0].holds = column::kind::address;
  BOOST_TEST (is_new ());
  problem.default_arm = 0;
  BOOST_TEST (is_new ());
  problem.loop.index_is_state = true;
  BOOST_TEST (is_new ());
  options.disabled = { lowering::table };
  BOOST_TEST (is_new ());
  options.table_section = ".tables";
  BOOST_TEST (is_new ());
}
