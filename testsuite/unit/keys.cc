// Keys, folding and weights.

#include "core/cost/weights.h"
#include "problems.h"

#include <boost/test/unit_test.hpp>

using namespace switchlower;

namespace
{

std::string
listed (const key_space &space, const std::vector<piece> &pieces)
{
  std::string text;
  for (const piece &p : pieces)
    text += space.text (p.low) + ".." + space.text (p.high) + ":"
            + std::to_string (p.arm) + " ";
  return text;
}

double
weight_of_arm (const switch_problem &problem, arm_id arm)
{
  double sum = 0;
  for (const piece &p : problem.pieces)
    sum += p.arm == arm ? p.weight : 0;
  return sum;
}

} // namespace

BOOST_AUTO_TEST_SUITE (keys)

BOOST_AUTO_TEST_CASE (extremes_print_in_their_own_sign)
{
  BOOST_TEST ((key_space{ 128, true }.text (0))
              == "-170141183460469231731687303715884105728");
  BOOST_TEST ((key_space{ 128, false }.text (~key{ 0 }))
              == "340282366920938463463374607431768211455");
  BOOST_TEST ((key_space{ 8, true }.text (127)) == "-1");
}

BOOST_AUTO_TEST_CASE (known_bits_give_the_nearest_possible_keys)
{
  for (unsigned mask = 0; mask < 256; mask += 3)
    for (unsigned k = 0; k < 256; ++k)
      {
        unsigned above = k;
        unsigned below = k;
        while (above < 256 && (above & ~mask) != 0)
          ++above;
        while ((below & ~mask) != 0)
          --below;
        const key_space space{ 8, false, mask };
        BOOST_REQUIRE (space.possible_from (k).value_or (256) == above);
        BOOST_REQUIRE (space.possible_up_to (k) == below);
      }
}

BOOST_AUTO_TEST_CASE (neighbours_with_one_arm_fold_and_count_twice)
{
  const switch_problem problem = test::with_cases (
      { { 42, 42, 1 }, { 43, 43, 1 }, { 44, 45, 1 }, { 46, 46, 2 } });
  BOOST_TEST (listed (problem.space, problem.pieces)
              == "0..41:0 42..45:1 46..46:2 47..4294967295:0 ");
  BOOST_TEST (count_comparisons (problem, problem.pieces) == 3U);
}

BOOST_AUTO_TEST_CASE (impossible_keys_are_dropped)
{
  const key_space space{ 32, false, 0x70 };
  const std::vector<piece> cases{
    { 5, 5, 1 }, { 16, 16, 2 }, { 32, 32, unreachable_arm }, { 112, 112, 3 }
  };
  BOOST_TEST (listed (space, fold_cases (space, cases, 0, { { 0, 100 } }))
              == "0..0:0 16..16:2 48..96:0 ");
}

BOOST_AUTO_TEST_CASE (one_range_can_cover_all_128_bits)
{
  const key_space space{ 128, false };
  const auto pieces
      = fold_cases (space, { { 0, ~key{ 0 }, 1 } }, 0, { { 0, ~key{ 0 } } });
  BOOST_TEST (pieces.size () == 1U);
  BOOST_TEST (pieces.front ().arm == 1U);
}

BOOST_AUTO_TEST_CASE (a_profile_is_followed)
{
  switch_problem problem = test::evenly_spaced (3, 10, 10);
  assign_weights (problem,
                  { { { 0.1 }, { 0.2 }, { 0.3, true }, { 0.4 } }, true });
  BOOST_TEST (!problem.guessed);
  BOOST_TEST (weight_of_arm (problem, 0) == 0.1,
              boost::test_tools::tolerance (1e-6));
  BOOST_TEST (weight_of_arm (problem, 2) == 0.3,
              boost::test_tools::tolerance (1e-6));
}

BOOST_AUTO_TEST_CASE (only_an_arm_that_fails_is_guessed_rare)
{
  switch_problem problem = test::evenly_spaced (3, 1000, 10);
  assign_weights (
      problem,
      { { { 0.3 }, { 0.01, true }, { 0.3, false, true, true }, { 0.3 } } });
  BOOST_TEST (problem.guessed);
  BOOST_TEST (weight_of_arm (problem, 1) == weight_of_arm (problem, 3));
  BOOST_TEST (weight_of_arm (problem, 2) < 0.01);
}

BOOST_AUTO_TEST_CASE (few_characters_leave_most_text_to_the_default)
{
  switch_problem problem = test::with_cases (
      { { '\t', '\n', 1 }, { '"', '"', 2 }, { '\\', '\\', 3 } });

  assign_weights (problem, { { { 0.25 }, { 0.25 }, { 0.25 }, { 0.25 } } });
  BOOST_TEST (weight_of_arm (problem, 0) > 0.7);
}

BOOST_AUTO_TEST_CASE (letters_are_guessed_likelier_than_control_characters)
{
  switch_problem problem
      = test::with_cases ({ { '\v', '\f', 1 }, { 'e', 'f', 2 } });
  problem.pieces.back ().high = 255;
  assign_weights (problem, { { { 0.3 }, { 0.3 }, { 0.3 } } });
  BOOST_TEST (weight_of_arm (problem, 2) > weight_of_arm (problem, 1));
}

BOOST_AUTO_TEST_SUITE_END ()
