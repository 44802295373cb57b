// What the core reads and writes as text: options, plans, graphs and advice.

#include "core/text/explain.h"
#include "core/text/options.h"
#include "core/text/print.h"
#include "problems.h"

#include <boost/test/unit_test.hpp>

using namespace switchlower;
using namespace switchlower::test;

namespace
{

std::string
complaint (std::string_view option,
           option_scope scope = option_scope::command_line)
{
  user_options scratch;
  return apply_option (scratch, option, scope).value_or ("");
}

bool
holds (const std::string &text, const std::string &part)
{
  return text.find (part) != std::string::npos;
}

} // namespace

BOOST_AUTO_TEST_SUITE (text)

BOOST_AUTO_TEST_CASE (the_last_word_on_a_lowering_holds)
{
  user_options options;
  for (const char *option :
       { "disable=hash, table", "force=hash", "density = 12", "median=middle" })
    BOOST_TEST (!apply_option (options, option, option_scope::function));
  BOOST_TEST (names_of (options.disabled) == "table");
  BOOST_TEST (names_of (options.forced) == "hash");
  BOOST_TEST (options.density () == 12);
  BOOST_TEST ((options.median == median_rule::middle));
}

BOOST_AUTO_TEST_CASE (bad_options_are_named_with_the_choices)
{
  BOOST_TEST (holds (complaint ("dense=3"),
                     "unknown option 'dense'; the options are density=N, "));
  BOOST_TEST (holds (complaint ("median=mean"),
                     "'mean' is not one of tuned, middle, densest"));
  BOOST_TEST (holds (complaint ("force=hash,"), "'' is not one of tree, "));
  BOOST_TEST (complaint ("graph=1") == "option 'graph' takes no value");
  BOOST_TEST (holds (complaint ("help", option_scope::function),
                     "unknown option 'help'"));
  for (const char *bad : { "density", "density=0", "density=-1", "density=8x",
                           "density=1001", "density=99999999999999999999" })
    BOOST_TEST (holds (complaint (bad), "not a whole number from 1 to 1000"),
                bad);
}

BOOST_AUTO_TEST_CASE (a_plan_reads_like_code)
{
  const switch_problem problem = with_cases ({ { 42, 45, 1, 1 } });
  BOOST_TEST (
      plan_text (problem, plan_switch (problem, {}, on (leon3 ())).chosen)
      == "  if (x - 42) <= 3  [100.0%]\n"
         "    goto case 42..45  [100.0%]\n"
         "  else goto default  [0.0%]\n");
}

BOOST_AUTO_TEST_CASE (a_title_stays_text_in_a_graph)
{
  const switch_problem problem = evenly_spaced (2, 0, 5);
  const std::string graph
      = plan_graph (problem, plan_switch (problem, {}, on (leon3 ())).chosen,
                    "a\"b\\N&lt;\n\xff\xc3\xa9", 1);
  BOOST_TEST (holds (graph, "label=\"a\\\"b\\\\N&amp;lt;?\xc3\xa9\\l"));
}

BOOST_AUTO_TEST_CASE (the_graph_of_a_large_plan_stays_small)
{
  const switch_problem problem = evenly_spaced (1000, 0, 77);
  for (const settings &options :
       { settings{}, only ({ lowering::tree, lowering::chain }) })
    {
      const std::string graph = plan_graph (
          problem, plan_switch (problem, options, on (x86 (64))).chosen, "", 1);
      BOOST_TEST (std::count (graph.begin (), graph.end (), '\n') < 80);
      BOOST_TEST (holds (graph, " more "));
    }
}

BOOST_AUTO_TEST_CASE (only_a_restraint_that_matters_is_reported)
{
  const target platform = on (leon3 ());
  settings options;
  options.disabled = { lowering::table };
  const auto misses = [&] (unsigned cases) {
    const switch_problem problem = evenly_spaced (cases, 0, 1);
    return explain_misses (problem, options, platform,
                           plan_switch (problem, options, platform).chosen,
                           { { "the flag", {} } });
  };
  BOOST_TEST (misses (3).empty ());
  BOOST_TEST (holds (misses (200).at (0), "the flag rules out table: "));
}

BOOST_AUTO_TEST_SUITE_END ()
