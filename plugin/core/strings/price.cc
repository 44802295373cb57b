// What a chain costs as it is written, and what a matcher would.

#include "core/strings/planner.h"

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

// That, and the branch on it, for ALL subjects, of which EQUAL match.
cost
testing (comparer by, std::size_t size, double equal, double all,
         bool stays_a_call, const cost_model &model)
{
  return comparing (by, size, (size - 1) * equal / std::max (all, 1e-9),
                    size > 1 && stays_a_call, model)
             .weighted (all)
         + model.branch (plain_test (model), equal, all - equal);
}

// WEIGHTS are by destination.
spread
spread_of (const std::map<std::size_t, double> &weights)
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

// The code of an arm, if that is all that a lookup takes away.
double
arm_bytes (const chain_facts &facts, const cost_model &model)
{
  return facts.gives_constants ? model.arm_bytes ({ { column{} }, 0 }) : 0;
}

cost
measuring (const lookup &table, double mean_size, const cost_model &model)
{
  const machine &cpu = model.cpu ();
  if (!stops_at_nul (table.end))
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
  if (table.words.empty () && model.cpu ().vector_match
      && (table.by == comparer::by_strcmp || table.by == comparer::by_strncmp))
    all.cycles += tuning::page_check_cycles;
  return all;
}

cost
price_of (const chain &tests, const chain_facts &facts, const cost_model &model)
{
  cost all;
  std::map<std::size_t, double> by_length;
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
            const cost test = testing (comparer::by_memcmp, size, match.weight,
                                       left, !facts.called.empty (), model);
            left -= match.weight;
            all.cycles += test.cycles;
            if (seen.insert (match.bytes).second)
              all.bytes += test.bytes + arm_bytes (facts, model);
          }
    }
  const auto classes = static_cast<double> (tests.size ());
  // On average the match is half way through the rows.
  if (facts.compares_every_row)
    all += testing (comparer::by_memcmp, 2, 0,
                    static_cast<double> (seen.size ()) / 2,
                    !facts.called.empty (), model);
  else if (tests.size () > 1)
    all += switching (spread_of (by_length), classes - 1, classes, model);
  return { all.cycles, facts.is_reentered || facts.is_search ? 0 : all.bytes };
}

cost
price_of (const matcher &code, const chain &tests, const chain_facts &facts,
          const cost_model &model)
{
  const machine &cpu = model.cpu ();
  const double arm = arm_bytes (facts, model);
  flows onward = flows_of (code, tests);
  cost all;
  for (step_id id = 0; id < code.steps.size (); ++id)
    {
      const spread out = spread_of (onward[id]);
      const cost one_load = times (1, cpu.load).weighted (out.weight);
      if (const auto *test = std::get_if<choice> (&code.steps[id]))
        all += one_load
               + switching (out, test->branches.size (),
                            test->branches.back ().high
                                - test->branches.front ().low + 1.0,
                            model);
      else if (const auto *test = std::get_if<comparison> (&code.steps[id]))
        all += testing (test->by, test->text.size (), onward[id][test->equal],
                        out.weight, facts.called.has (test->by), model);
      else if (const auto *table = std::get_if<lookup> (&code.steps[id]))
        {
          const auto slots = static_cast<double> (table->sizes.entries.size ());
          const double missed = onward[id][table->otherwise];
          all += price_of (*table, model).weighted (out.weight);
          all += table->branches_on_miss
                     ? model.branch (plain_test (model), missed,
                                     out.weight - missed)
                     : times (1, *cpu.select).weighted (out.weight);
          // For constants, one more table stands in for the arms.
          all += facts.gives_constants
                     ? one_load
                           + cost{ 0, 2 * slots + (1 - out.destinations) * arm }
                     : model.jump (table->slot, slots, out);
        }
      else
        all.bytes += arm;
    }
  return all;
}

} // namespace switchlower::strings
