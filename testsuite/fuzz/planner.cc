/* libFuzzer's entry to the core.  The input chooses a switch, a machine and
   settings; the plan must pass the proof, and must print.  */

#include "core/search/planner.h"
#include "core/cost/weights.h"
#include "core/prove/prove.h"
#include "core/text/print.h"

#include <cstdlib>
#include <fuzzer/FuzzedDataProvider.h>
#include <iostream>
#include <map>

namespace switchlower
{
namespace
{

/* Small more often than not, but it can reach any part of a 128-bit type.  */
key
read_distance (FuzzedDataProvider &input)
{
  const auto byte = input.ConsumeIntegral<std::uint8_t> ();
  if (byte < 192)
    return byte / 16;
  const key digits = input.ConsumeIntegral<std::uint16_t> ();
  return digits << input.ConsumeIntegralInRange (0, 112);
}

std::vector<piece>
read_cases (FuzzedDataProvider &input, const key_space &space)
{
  const key last = low_bits (space.bits);
  const arm_id arms = input.ConsumeIntegralInRange (1, 40);
  const bool has_ranges = input.ConsumeBool ();
  key next = input.PickValueInArray<key> (
      { 0, space.flip (0), last / 2 - 9, last - 99 });
  std::vector<piece> cases;
  while (input.remaining_bytes () > 0)
    {
      const key low = next + std::min (read_distance (input), last - next);
      const key high
          = low + std::min (has_ranges ? read_distance (input) : 0, last - low);
      cases.push_back (
          { low, high, input.ConsumeIntegralInRange<arm_id> (0, arms) });
      if (high == last)
        break;
      next = high + 1;
    }
  return cases;
}

switch_problem
read_problem (FuzzedDataProvider &input)
{
  switch_problem problem;
  problem.space = { input.PickValueInArray ({ 8U, 32U, 64U, 128U }),
                    input.ConsumeBool () };
  problem.loop.role
      = static_cast<loop_role> (input.ConsumeIntegralInRange (0, 3));
  evidence known{ {}, input.ConsumeBool (), input.ConsumeBool () };
  const column result{ input.PickValueInArray (
                           { column::kind::integer, column::kind::address }),
                       input.PickValueInArray ({ 32U, 64U }) };
  problem.families.push_back (
      { { result }, input.ConsumeIntegralInRange (0U, 2U) });
  const auto in_family = input.ConsumeIntegral<std::uint64_t> ();
  const auto factor = input.ConsumeIntegral<std::uint64_t> ();
  const unsigned shift = input.ConsumeIntegralInRange (0U, result.bits - 1);
  const arm_id otherwise = input.ConsumeBool () ? unreachable_arm : 0;
  problem.pieces
      = fold_cases (problem.space, read_cases (input, problem.space), otherwise,
                    { { 0, low_bits (problem.space.bits) } });

  /* The core expects only arms that some key reaches.  */
  std::map<arm_id, arm_id> numbers;
  for (piece &p : problem.pieces)
    p.arm = numbers.try_emplace (p.arm, numbers.size ()).first->second;
  if (numbers.count (otherwise) != 0)
    problem.default_arm = numbers[otherwise];
  for (std::uint64_t i = 0; i < numbers.size (); ++i)
    {
      arm &added = problem.arms.emplace_back ();
      const auto operand
          = static_cast<std::uint64_t> (i * factor & low_bits (result.bits));
      if ((in_family >> i & 1) != 0)
        added = {
          0, { result.holds == column::kind::integer ? operand >> shift : i }
        };
      const double share = known.measured ? (factor >> i & 15) / 8.0 : 1;
      known.arms.push_back ({ share / numbers.size (), (factor >> i & 1) != 0,
                              (factor >> i & 2) != 0, (factor >> i & 4) != 0 });
    }
  if (!problem.pieces.empty ())
    assign_weights (problem, known);
  return problem;
}

settings
read_settings (FuzzedDataProvider &input)
{
  const auto any_lowering = [&] {
    return static_cast<lowering> (input.ConsumeIntegralInRange<std::size_t> (
        0, lowering_names.size () - 1));
  };
  settings options;
  for (int n = input.ConsumeIntegralInRange (0, 2); n > 0; --n)
    options.forced |= { any_lowering () };
  for (int n = input.ConsumeIntegralInRange (0, 3); n > 0; --n)
    options.disabled |= { any_lowering () };
  options.median = input.PickValueInArray (
      { median_rule::tuned, median_rule::middle, median_rule::densest });
  options.density_percent = input.PickValueInArray ({ 800, 100, 300, 100000 });
  options.data_tables = !input.ConsumeBool ();
  options.for_size = input.ConsumeBool ();
  options.quick = input.ConsumeBool ();
  return options;
}

} // namespace
} // namespace switchlower

extern "C" int
LLVMFuzzerTestOneInput (const std::uint8_t *bytes, std::size_t size)
{
  using namespace switchlower;
  FuzzedDataProvider input (bytes, size);
  const target platform{ input.PickValueInArray ({ x86 (64), x86 (32),
                                                   sparc_v7 (), leon3 (),
                                                   supersparc (), sparc_v9 (),
                                                   cautious_machine (64) }),
                         input.ConsumeBool () };
  const settings options = read_settings (input);
  const switch_problem problem = read_problem (input);
  if (problem.pieces.empty ())
    return 0;
  const plan chosen = plan_switch (problem, options, platform).chosen;
  const std::string text = plan_text (problem, chosen);
  if (const auto fault = find_fault (problem, *chosen.root))
    {
      std::cerr << *fault << '\n' << text;
      std::abort ();
    }
  if (plan_graph (problem, chosen, text, 0).empty ())
    std::abort ();
  return 0;
}
