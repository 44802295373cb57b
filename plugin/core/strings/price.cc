#include "core/strings/price.h"

#include "core/cost/tuning.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace switchlower::strings
{
namespace
{

cost
times (double count, const instruction &each)
{
  return { count * each.cycles, count * each.bytes };
}

test_price
plain_test (const cost_model &model)
{
  const value x = index_value (32);
  return model.test (binary (opcode::equal, x, 1), x);
}

// A loop that steps through ROUNDS bytes of each of STRINGS, up to a bound.
cost
byte_loop (double rounds, unsigned strings, const cost_model &model)
{
  const machine &cpu = model.cpu ();
  const cost body = times (strings, cpu.load) + times (1, cpu.arithmetic)
                    + plain_test (model).each;
  return body.weighted (rounds) + model.branch (plain_test (model), rounds, 1)
         + times (2, cpu.arithmetic);
}

// Comparing SIZE bytes, of which AGREEING are equal on average.
cost
comparing (comparer by, std::size_t size, double agreeing, bool stays_a_call,
           const cost_model &model)
{
  const machine &cpu = model.cpu ();
  if (stays_a_call)
    return times (1, cpu.string_call)
           + cost{ (agreeing + 1) * cpu.string_call_cycles_per_byte,
                   static_cast<double> (size) };
  if (by == comparer::in_line && size > 1)
    return byte_loop (agreeing + 1, 2, model)
           + cost{ 0, static_cast<double> (size) };
  const double width = cpu.unaligned_loads ? cpu.word_bits / 8 : 1;
  const double loads = std::ceil (static_cast<double> (size) / width);
  const cost one = times (1, cpu.load) + plain_test (model).each;
  return { one.cycles * std::min (loads, 1 + agreeing / width),
           loads * one.bytes + static_cast<double> (size) };
}

// WEIGHTS are by destination.
template <typename Weights>
spread
spread_of (const Weights &weights)
{
  spread all;
  for (const auto &[destination, weight] : weights)
    all.weight += weight;
  for (const auto &[destination, weight] : weights)
    if (weight > 0)
      {
        ++all.destinations;
        all.heaviest = std::max (all.heaviest, weight);
        all.entropy += weight * std::log2 (all.weight / weight);
      }
  return all;
}

// A switch with CASES among SLOTS values, as a tree or as a table.
cost
switching (const spread &all, double cases, double slots,
           const cost_model &model)
{
  cost tree = model.least_tree (all);
  tree.bytes = cases * plain_test (model).each.bytes;
  const cost jump = model.jump (index_value (32), slots, all)
                    + plain_test (model).each.weighted (all.weight);
  return model.score (tree) < model.score (jump) ? tree : jump;
}

// The code of an arm that only gives a constant.
double
constant_arm_bytes (const cost_model &model)
{
  return model.arm_bytes ({ { column{} }, 0 });
}

cost
measuring (const lookup &table, double mean_size, const cost_model &model)
{
  const machine &cpu = model.cpu ();
  if (!table.stops_at_nul ())
    return {};
  if (table.end == extent::terminated && table.horizon <= tuning::stepped_size)
    {
      const auto steps = static_cast<double> (table.horizon - 1);
      return times (steps, cpu.load) + times (steps, cpu.materialise)
             + times (steps, cpu.arithmetic);
    }
  if (!table.measures_by_vectors)
    return byte_loop (mean_size, 1, model);
  return times (2, *cpu.vector_match) + times (12, cpu.arithmetic)
         + times (1, *cpu.select);
}

} // namespace

cost
price_of (const lookup &table, const cost_model &model)
{
  double mean_size = 0;
  for (const entry &literal : table.entries)
    mean_size += static_cast<double> (literal.text.size ())
                 / static_cast<double> (table.entries.size ());
  cost all = measuring (table, mean_size, model)
             + model.compute (table.slot, {})
             + model.compute (table.difference (), { table.slot })
             + model.wait_for (table.slot);
  if (table.words.empty ())
    all += model.compute (table.pool_offset (), { table.slot })
           + model.compute (table.pool_count (), { table.slot })
           + comparing (table.by, table.pool.size (), mean_size - 1,
                        table.by != comparer::in_line, model);
  return all;
}

cost
price_of (const chain &tests, const chain_facts &facts, const cost_model &model)
{
  cost all;
  std::map<std::uint64_t, double> by_length;
  std::set<std::string_view> seen;
  for (const length_class &lengths : tests)
    {
      double left = 0;
      for (const pattern &match : lengths.patterns)
        left += match.weight;
      by_length[lengths.low] = left;
      for (const pattern &match : lengths.patterns)
        if (const std::size_t size = match.bytes.size (); size > 0)
          {
            const cost test
                = comparing (comparer::by_memcmp, size,
                             (size - 1) * match.weight / std::max (left, 1e-9),
                             size > 1 && !facts.called.empty (), model)
                      .weighted (left)
                  + model.branch (plain_test (model), match.weight,
                                  left - match.weight);
            left -= match.weight;
            all.cycles += test.cycles;
            if (seen.insert (match.bytes).second)
              all.bytes
                  += test.bytes
                     + (facts.gives_constants ? constant_arm_bytes (model) : 0);
          }
    }
  const auto classes = static_cast<double> (tests.size ());
  if (tests.size () > 1)
    all += switching (spread_of (by_length), classes - 1, classes, model);
  return { all.cycles, facts.is_reentered ? 0 : all.bytes };
}

cost
price_of (const matcher &code, const chain &tests, const chain_facts &facts,
          const cost_model &model)
{
  const machine &cpu = model.cpu ();
  flows onward = flows_of (code, tests);
  cost all;
  for (step_id id = 0; id < code.steps.size (); ++id)
    {
      const spread out = spread_of (onward[id]);
      const auto ends = [&] (double count) {
        return cost{ 0, facts.gives_constants
                            ? count * constant_arm_bytes (model)
                            : 0 };
      };
      all += std::visit (
          overloaded{
              [&] (const leave &) { return ends (1); },
              [&] (const choice &test) {
                const auto &ways = test.branches;
                return times (1, cpu.load).weighted (out.weight)
                       + switching (out, ways.size (),
                                    ways.back ().high - ways.front ().low + 1.0,
                                    model);
              },
              [&] (const comparison &test) {
                const double equal = onward[id][test.equal];
                const std::size_t size = test.text.size ();
                return comparing (test.by, size,
                                  (size - 1) * equal
                                      / std::max (out.weight, 1e-9),
                                  size > 1 && facts.called.has (test.by), model)
                           .weighted (out.weight)
                       + model.branch (plain_test (model), equal,
                                       out.weight - equal);
              },
              [&] (const lookup &table) {
                const auto slots
                    = static_cast<double> (table.sizes.entries.size ());
                const double missed = onward[id][table.otherwise];
                cost price = price_of (table, model).weighted (out.weight);
                price += table.branches_on_miss
                             ? model.branch (plain_test (model), missed,
                                             out.weight - missed)
                             : times (1, *cpu.select).weighted (out.weight);
                if (!facts.gives_constants)
                  return price + model.jump (table.slot, slots, out);
                // One more table stands in for the arms.
                return price + times (1, cpu.load).weighted (out.weight)
                       + cost{ 0, 2 * slots } + ends (1 - out.destinations);
              } },
          code.steps[id]);
    }
  return all;
}

} // namespace switchlower::strings
