// The vector test for a set of bytes, its proof, its price and its words.

#include "core/text/loops.h"

#include <boost/test/unit_test.hpp>
#include <random>

using namespace switchlower;
using namespace switchlower::loops;

namespace
{

// From the two ends of each range in turn.
byte_set
ranges (std::string_view ends)
{
  byte_set bytes;
  for (; !ends.empty (); ends.remove_prefix (2))
    for (unsigned byte = static_cast<unsigned char> (ends[0]);
         byte <= static_cast<unsigned char> (ends[1]); ++byte)
      bytes.set (byte);
  return bytes;
}

scan_problem
stopping_at (const byte_set &stops)
{
  scan_problem problem;
  problem.stops = stops;
  return problem;
}

bool
pays (const scan_problem &problem)
{
  return plan_skip (problem, x86 (64)).is_better ();
}

} // namespace

BOOST_AUTO_TEST_SUITE (scanner_loops)

BOOST_AUTO_TEST_CASE (any_range_takes_one_term)
{
  for (unsigned low = 0; low < byte_values; low += 3)
    for (const unsigned count : { 1, 2, 26, 127, 128, 129, 255 })
      {
        byte_set stops;
        for (unsigned i = 0; i < count; ++i)
          stops.set ((low + i) % byte_values);
        const byte_test test = test_for (stops);
        BOOST_TEST (!find_flaw (stops, test));
        BOOST_TEST (test.operations () <= 3);
      }
}

BOOST_AUTO_TEST_CASE (random_sets_are_proved_and_a_wrong_byte_is_found)
{
  std::mt19937 dice (1); // NOLINT(cert-msc32-c,cert-msc51-cpp): repeatable
  for (unsigned flips = 0; flips < 200; ++flips)
    {
      byte_set stops;
      for (unsigned i = 0; i < flips % 20; ++i)
        stops ^= ~byte_set () << dice () % byte_values;
      const byte_test test = test_for (stops);
      BOOST_TEST (!find_flaw (stops, test));
      const unsigned wrong = dice () % byte_values;
      BOOST_TEST (find_flaw (stops.flip (wrong), test).value_or (byte_values)
                  == wrong);
    }
}

BOOST_AUTO_TEST_CASE (sets_of_ascii_are_proved_as_shuffles_and_as_words)
{
  std::mt19937 dice (1); // NOLINT(cert-msc32-c,cert-msc51-cpp): repeatable
  std::array<unsigned, 2> by_tables{};
  for (unsigned round = 0; round < 400; ++round)
    {
      byte_set stops;
      for (unsigned i = 0; i < round % 40; ++i)
        stops.set (dice () % (byte_values / 2));
      if (dice () % 2 == 0)
        stops.flip ();
      const byte_test shuffled = test_for (stops, true);
      BOOST_TEST (shuffled.operations () <= test_for (stops).operations ());
      if (shuffled.shuffled)
        ++by_tables.at (shuffled.shuffled->by_high ? 1 : 0);
      const unsigned wrong = dice () % byte_values;
      for (const byte_test &test :
           { shuffled, word_test_for (stops).value_or (byte_test{}) })
        {
          BOOST_TEST (!find_flaw (stops, test));
          BOOST_TEST (find_flaw (byte_set (stops).flip (wrong), test)
                          .value_or (byte_values)
                      == wrong);
        }
    }
  BOOST_TEST (by_tables[0] > 0);
  BOOST_TEST (by_tables[1] > 0);
}

BOOST_AUTO_TEST_CASE (words_pay_only_for_long_runs)
{
  scan_problem line = stopping_at (ranges ("\n\n"));
  line.bounds = 1;
  line.branches = 2;
  const auto pays_at = [&] (double share) {
    line.stepping_share = share;
    const std::optional<skip_plan> plan = plan_word_skip (line, leon3 ());
    return plan && plan->is_better ();
  };
  BOOST_TEST (pays_at (0.98));
  BOOST_TEST (!pays_at (0.85));
  BOOST_TEST (!word_test_for (ranges ("\xc0\xdf")));
}

BOOST_AUTO_TEST_CASE (a_copy_that_few_calls_reach_needs_long_runs)
{
  scan_problem quoted = stopping_at (ranges (R"(""\\)"));
  quoted.copies = true;
  quoted.bounds = 2;
  quoted.branches = 3;
  BOOST_TEST (pays (quoted));
  quoted.is_seldom_entered = true;
  BOOST_TEST (!pays (quoted));
}

BOOST_AUTO_TEST_CASE (letters_of_both_cases_share_a_term)
{
  BOOST_TEST (listing (test_for (~ranges ("azAZ")))
              == "  step on if (x | 32) + 31 < -102\n");
}

BOOST_AUTO_TEST_CASE (long_runs_pay_and_blanks_do_not)
{
  BOOST_TEST (pays (stopping_at (ranges ("**\n\n"))));
  BOOST_TEST (!pays (stopping_at (~ranges ("  \t\r"))));
  BOOST_TEST (!pays (stopping_at (~ranges ("09"))));
}

BOOST_AUTO_TEST_CASE (short_runs_pay_only_with_a_vector_at_the_cursor)
{
  for (const byte_set &stops : { ranges (R"(""\\)"), ~ranges ("09AZ__az") })
    {
      scan_problem problem = stopping_at (stops);
      problem.bounds = 1;
      problem.branches = 3;
      problem.start = first_vector::unaligned;
      BOOST_TEST (pays (problem));
      problem.branches = 2;
      problem.start = first_vector::aligned;
      BOOST_TEST (!pays (problem));
    }
}

BOOST_AUTO_TEST_CASE (a_profile_overrules_the_set)
{
  scan_problem blanks = stopping_at (~ranges ("  "));
  blanks.stepping_share = 0.98;
  BOOST_TEST (pays (blanks));
  scan_problem line = stopping_at (ranges ("\n\n"));
  line.stepping_share = 0.3;
  BOOST_TEST (!pays (line));
}

BOOST_AUTO_TEST_CASE (a_profile_does_not_make_quoted_strings_irregular)
{
  scan_problem quoted = stopping_at (ranges (R"(""\\)"));
  quoted.bounds = 1;
  quoted.branches = 3;
  quoted.stepping_share = 0.9;
  BOOST_TEST (!pays (quoted));
  quoted.stops = ranges (R"(;;\\)");
  BOOST_TEST (pays (quoted));
}

BOOST_AUTO_TEST_CASE (a_scattered_set_costs_too_much)
{
  byte_set stops;
  for (unsigned byte = 0x80; byte < byte_values; ++byte)
    stops[byte] = std::bitset<8> (byte).count () % 2 == 0;
  BOOST_TEST (!pays (stopping_at (stops)));
}

BOOST_AUTO_TEST_CASE (the_shorter_side_of_a_set_is_spelled)
{
  BOOST_TEST (summary (stopping_at (~ranges ("09af"))) == "runs of [0-9a-f]");
  scan_problem field = stopping_at (ranges ("\x01\x01\n\n\\\\"));
  field.delimiters = 1;
  BOOST_TEST (summary (field) == R"(runs of [^\x01\n\\] up to 1 delimiter)");
}

BOOST_AUTO_TEST_SUITE_END ()
