// Checks the parts of the benchmark that a wrong figure could hide in: the
// SPARC timing models and the inputs.

#define BOOST_TEST_MODULE bench
#include <boost/test/unit_test.hpp>

#include "inputs.h"
#include "report.h"
#include "sparc_timing.h"
#include "texts.h"

#include <algorithm>

namespace switchlower::bench
{
namespace
{

constexpr uint32_t nop = 0x01000000;
constexpr uint32_t compare = 0x80a22001;       // cmp %o0, 1
constexpr uint32_t branch = 0x02800010;        // be .+64
constexpr uint32_t annulling = 0x22800010;     // be,a .+64
constexpr uint32_t load = 0xd0024000;          // ld [%o1], %o0
constexpr uint32_t load_through = 0xd4020000;  // ld [%o0], %o2
constexpr uint32_t increment = 0x90022001;     // add %o0, 1, %o0
constexpr uint32_t shift = 0x912a2002;         // sll %o0, 2, %o0
constexpr uint32_t multiply = 0x905a0009;      // smul %o0, %o1, %o0
constexpr uint32_t indirect_jump = 0x81c20000; // jmp %o0
constexpr uint32_t add_carry = 0x94402000;     // addx %g0, 0, %o2

using trace = std::vector<executed>;

std::unique_ptr<cycle_model>
after (const std::string &cpu, const trace &instructions)
{
  auto model = make_cycle_model (cpu);
  for (const executed &next : instructions)
    model->add (next);
  return model;
}

long
leon3_cycles (const trace &instructions)
{
  return after ("leon3", instructions)->cycles;
}

long
supersparc_cycles (const trace &instructions)
{
  return after ("supersparc", instructions)->cycles;
}

trace
straight (const std::vector<uint32_t> &words)
{
  trace result;
  for (const uint32_t word : words)
    result.push_back ({ static_cast<uint32_t> (4 * result.size ()), word });
  return result;
}

// COUNT equality tests that all fail.
trace
failed_tests (int count)
{
  std::vector<uint32_t> words;
  for (int i = 0; i < count; ++i)
    words.insert (words.end (), { compare, branch, nop });
  words.push_back (nop);
  return straight (words);
}

BOOST_AUTO_TEST_CASE (leon3_stalls)
{
  BOOST_TEST (leon3_cycles (straight ({ load, increment })) == 3);
  BOOST_TEST (leon3_cycles (straight ({ load, nop, increment })) == 3);
  BOOST_TEST (leon3_cycles (straight ({ multiply })) == 5);
  BOOST_TEST (leon3_cycles (straight ({ indirect_jump, nop })) == 4);
}

BOOST_AUTO_TEST_CASE (leon3_branches)
{
  const trace taken
      = { { 0, compare }, { 4, branch, true }, { 8, nop }, { 68, nop } };
  BOOST_TEST (leon3_cycles (taken) == 4);
  BOOST_TEST (leon3_cycles (failed_tests (1)) == 6);
  const trace annulled = { { 0, compare },
                           { 4, annulling },
                           { 8, load, false, true },
                           { 12, nop },
                           { 16, nop } };
  BOOST_TEST (leon3_cycles (annulled) == 7);
}

BOOST_AUTO_TEST_CASE (supersparc_tests_cost_two_cycles_each)
{
  BOOST_TEST (supersparc_cycles (failed_tests (9))
                  - supersparc_cycles (failed_tests (4))
              == 10);
}

BOOST_AUTO_TEST_CASE (supersparc_groups)
{
  BOOST_TEST (supersparc_cycles (straight ({ increment, increment })) == 1);
  BOOST_TEST (supersparc_cycles (straight ({ increment, shift })) == 2);
  BOOST_TEST (supersparc_cycles (straight ({ load, increment })) == 2);
  BOOST_TEST (supersparc_cycles (straight ({ load, load_through })) == 3);
  BOOST_TEST (supersparc_cycles (straight ({ multiply })) == 4);
  BOOST_TEST (supersparc_cycles (straight ({ compare, add_carry })) == 2);
}

BOOST_AUTO_TEST_CASE (leon3_caches)
{
  // One instruction, whose own line takes 40 cycles, reads these addresses.
  const auto waits = [] (const std::vector<uint32_t> &addresses, bool in_rom) {
    trace loads;
    for (const uint32_t address : addresses)
      loads.push_back ({ 0, load, false, false, address, in_rom });
    return after ("leon3", loads)->miss_cycles - 40;
  };
  BOOST_TEST (waits ({ 0, 12 }, false) == 8);
  BOOST_TEST (waits ({ 0, 12, 16 }, true) == 40);
  BOOST_TEST (waits ({ 0, 4096, 0, 4096 }, true) == 40);
  BOOST_TEST (waits ({ 0, 4096, 8192, 0 }, true) == 80);
}

double
share_within (const std::vector<key> &values,
              const std::vector<case_range> &cases)
{
  double hits = 0;
  for (const case_range &range : cases)
    for (const key value : values)
      hits += range.low <= value && value <= range.high ? 1 : 0;
  return hits / static_cast<double> (values.size ());
}

BOOST_AUTO_TEST_CASE (inputs_are_what_their_names_say)
{
  for (const shape &of : synthetic_shapes (1))
    BOOST_TEST_CONTEXT (of.name)
    {
      const auto input = [&] (const char *kind, unsigned draw) {
        return make_input (of, kind, 4096, 1, draw);
      };
      BOOST_TEST (std::abs (share_within (input ("uniform", 0), of.cases) - 0.9)
                  < 0.02);
      BOOST_TEST (share_within (input ("zipf", 0), of.cases) == 1);
      BOOST_TEST (share_within (input ("miss", 0), of.cases) == 0);
      BOOST_TEST (share_within (input ("hot90", 0), { of.cases.front () })
                  > 0.88);
      BOOST_TEST (share_within (input ("hot90", 1), { of.cases.back () })
                  > 0.88);
      const std::vector<key> same = input ("same", 0);
      BOOST_TEST (std::count (same.begin (), same.end (), same[0]) == 4096);
    }
}

BOOST_AUTO_TEST_CASE (a_wrong_checksum_is_an_error)
{
  options settings;
  settings.compilers.resize (3);
  BOOST_CHECK_NO_THROW (check_agreement (settings, "k", { "1", "1", "1" }));
  BOOST_CHECK_THROW (check_agreement (settings, "k", { "1", "1", "2" }),
                     std::runtime_error);
}

BOOST_AUTO_TEST_CASE (runs_have_their_mean_length)
{
  for (const unsigned mean : { 1, 8, 32, 256 })
    {
      const std::string text = text_of_runs (mean, ";", 1);
      const double stops = std::count (text.begin (), text.end (), ';');
      BOOST_CHECK_CLOSE ((text.size () - stops) / stops, mean, 10);
    }
}

BOOST_AUTO_TEST_CASE (a_summary_names_the_worst)
{
  summary set;
  set.add ("fast", 8);
  set.add ("slow", 0.5);
  set.add ("middling", 2);
  BOOST_TEST (set.cells () == row ().texts ({ "2.00", "0.50", "slow" }).cells);
}

} // namespace
} // namespace switchlower::bench
