#include "core/loops/skip_plan.h"

#include "core/cost/tuning.h"
#include "core/cost/weights.h"

#include <algorithm>
#include <cmath>

namespace switchlower::loops
{
namespace
{

constexpr double lanes = 16;

// The loop goes through a quoted string, or through a whole C string.
bool
seems_one_string (const scan_problem &problem)
{
  const byte_set &stops = problem.stops;
  return (stops['"'] && !stops[' ']) || (stops == 1 && problem.delimiters == 0);
}

// An interpreter steps over the codes that it does not know, which never occur.
// It has many arms, or tells control characters apart that no text holds.
bool
seems_instructions (const scan_problem &problem)
{
  // All but NUL, escape, and those from bell to carriage return.
  const byte_set unusual (0xf7ffc07eU);
  const byte_set stopping = problem.stops & unusual;
  return problem.arms > tuning::most_scanner_arms
         || (stopping.any () && stopping != unusual);
}

// A loop that steps over words and blanks but stops beyond ASCII expects other
// scripts, and in those every character is a stop.
bool
seems_to_decode (const byte_set &stops)
{
  constexpr unsigned lead_byte = 0xe4;
  return stops[lead_byte] && !stops['a'] && !stops[' '];
}

// In another script every character is a stop.  And the character that begins
// the end of a comment also serves to draw lines in one.
std::optional<lane_test>
repeated_stop (const scan_problem &problem)
{
  const byte_set &stops = problem.stops;
  if (seems_to_decode (stops))
    return lane_test{ 0, 0, relation::less, 0 };
  if (stops.count () == 1)
    for (const char drawing : { '*', '-', '=', '#' })
      if (stops[drawing])
        return lane_test{ 0, 0, relation::equal, drawing };
  return {};
}

double
guess_mean_run (const byte_set &stops, double longest)
{
  double stopping = 0;
  double stepping = 0;
  for (unsigned byte = 0; byte < byte_values; ++byte)
    (stops[byte] ? stopping : stepping) += frequency_in_text (byte);
  return tuning::letter_clustering * stepping >= longest * stopping
             ? longest
             : tuning::letter_clustering * stepping / stopping;
}

double
mean_run (const scan_problem &problem)
{
  constexpr double rarest_stop = 1e-6;
  if (const auto share = problem.stepping_share)
    return *share / std::max (1 - *share, rarest_stop);
  if (seems_instructions (problem))
    return 0;
  if (problem.searches_set)
    return tuning::searched_run;
  return guess_mean_run (problem.stops, seems_one_string (problem)
                                            ? tuning::quoted_run
                                            : tuning::longest_guessed_run);
}

// The chance that a run goes on past its FIRST lanes.
double
chance_of_crossing (double run, first_vector start, double first)
{
  const double filling = std::pow (run / (run + 1), first);
  return start == first_vector::unaligned ? filling
                                          : run * (1 - filling) / first;
}

double
count (std::size_t n)
{
  return static_cast<double> (n);
}

// Of the source's loop.
double
cycles_of_round (const scan_problem &problem, const machine &cpu)
{
  return cpu.load.cycles * (problem.copies ? 2 : 1) + cpu.taken_cycles
         + count (problem.branches) * cpu.branch.cycles;
}

cost
price_by_vectors (const scan_problem &problem, const skip_plan &planned,
                  const machine &cpu)
{
  const instruction match = cpu.vector_match.value_or (instruction{});
  const double run = planned.mean_run;
  const double in_vector = planned.operations;
  // A further first vector is tested whatever the run, and shifted into place.
  const double further = planned.first_lanes / lanes - 1;
  const double around = tuning::skipping_operations
                        + tuning::operations_per_bound * count (problem.bounds)
                        + (problem.copies ? tuning::copying_operations : 0)
                        + tuning::operations_per_check * count (problem.checks)
                        + further * in_vector;
  const double step
      = match.cycles + cpu.taken_cycles + in_vector * cpu.arithmetic.cycles;
  const double crossing
      = chance_of_crossing (run, problem.start, planned.first_lanes);
  // A run that starts in a kept vector waits for no load.
  const double waits = problem.start == first_vector::kept ? crossing : 1;
  cost price;
  // Where the text lies is chance, so even a regular run's crossing is missed.
  price.cycles = waits * match.latency
                 + further * (cpu.shift.latency + cpu.arithmetic.latency)
                 + around * cpu.arithmetic.cycles + (1 + run / lanes) * step
                 + cycles_of_round (problem, cpu)
                 + crossing * cpu.mispredict_cycles;
  // The first byte of the run goes through the source's tests too.
  if (problem.checks > 0)
    price.cycles += cycles_of_round (problem, cpu);
  if (problem.copies && problem.is_seldom_entered)
    price.cycles += tuning::cycles_to_save_registers;
  // About every second vector operation has a constant of its own.
  price.bytes = match.bytes + (around + in_vector) * cpu.statement_bytes
                + in_vector * lanes / 2;
  return price;
}

} // namespace

skip_plan
plan_skip (const scan_problem &problem, const machine &cpu)
{
  skip_plan planned;
  planned.test = test_for (problem.stops, problem.may_shuffle);
  planned.operations = planned.test.operations () + 2 * problem.delimiters;
  if (!problem.fetches)
    planned.repeated_stop = repeated_stop (problem);
  planned.requires_run = problem.fetches;
  const double run = planned.mean_run = mean_run (problem);
  const double missed_end
      = cpu.mispredict_cycles * run / (run + tuning::run_with_half_missed)
        * (seems_one_string (problem) ? tuning::quoted_share_missed : 1);
  planned.cycles_as_written
      = (run + 1) * cycles_of_round (problem, cpu) + missed_end;

  planned.first_lanes = lanes;
  planned.price = price_by_vectors (problem, planned, cpu);
  // Only a trusted end allows a vector that holds no byte of the run.  A copy
  // branches on whether the run fills one vector, and would be mispredicted.
  skip_plan wider = planned;
  wider.first_lanes *= 2;
  if (problem.start != first_vector::unaligned || problem.copies)
    return planned;
  wider.price = price_by_vectors (problem, wider, cpu);
  return wider.price.cycles < planned.price.cycles ? wider : planned;
}

std::optional<skip_plan>
plan_word_skip (const scan_problem &problem, const machine &cpu)
{
  const std::optional<byte_test> test = word_test_for (problem.stops);
  if (!test || problem.copies)
    return {};
  skip_plan planned;
  planned.test = *test;
  planned.operations = test->operations () + 4 * problem.delimiters;
  planned.requires_run = problem.fetches;
  const double run = planned.mean_run = mean_run (problem);
  const double branch = cpu.compare.cycles + cpu.branch.cycles;
  const double reading
      = cpu.load.cycles + cpu.arithmetic.cycles + cpu.taken_cycles;
  const double round = reading + count (problem.branches) * branch;
  planned.cycles_as_written = (run + 1) * round;

  // The source's loop takes the bytes at both ends, and tests the alignment of
  // each.
  const double loose = std::min (run, word_lanes - 1.0);
  const double word = reading + planned.operations * cpu.arithmetic.cycles
                      + (problem.bounds > 0 ? 2 : 1) * branch;
  const double around = tuning::skipping_operations
                        + tuning::operations_per_bound * count (problem.bounds);
  planned.price.cycles = (loose + 1) * (round + branch)
                         + (1 + (run - loose) / word_lanes) * word
                         + around * cpu.arithmetic.cycles;
  planned.price.bytes = (around + 2 * planned.operations) * cpu.statement_bytes;
  return planned;
}

} // namespace switchlower::loops
