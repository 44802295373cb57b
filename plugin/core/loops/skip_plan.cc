#include "core/loops/skip_plan.h"

#include "core/cost/weights.h"

#include <algorithm>
#include <cmath>

namespace switchlower::loops
{
namespace
{

constexpr double lanes = 16;
// Tokens and lines end, whatever the set says.
constexpr double longest_guessed_run = 32;
// Quoted strings are mostly names and the fields of records: they are short,
// and so alike that a predictor learns where half of them end.
constexpr double quoted_run = 12;
constexpr double quoted_share_missed = 0.5;
// Letters come in words, so a run of them is longer than chance would make it.
constexpr double clustering = 2;
// The share of a run's ends that a predictor misses.  Short runs, such as the
// blanks between words, tend to repeat their length.
constexpr double run_with_half_missed = 2;
// To align the address, to find the lowest bit, and to step the variables.
constexpr double fixed_operations = 8;
constexpr double operations_per_bound = 5;
// To load and store a short run in overlapping pieces.
constexpr double copying_operations = 16;

bool
seems_quoted (const scan_problem &problem)
{
  return !problem.stepping_share && problem.stops['"'] && !problem.stops[' '];
}

// An interpreter steps over the codes that it does not know, which never occur.
// It has many arms, or tells control characters apart that no text holds.
bool
seems_instructions (const scan_problem &problem)
{
  constexpr std::size_t most_arms = 6;
  // All but NUL, escape, and those from bell to carriage return.
  const byte_set unusual (0xf7ffc07eU);
  const byte_set stopping = problem.stops & unusual;
  return problem.arms > most_arms || (stopping.any () && stopping != unusual);
}

// A loop that steps over words and blanks but stops beyond ASCII expects other
// scripts, and in those every character is a stop.
bool
seems_to_decode (const byte_set &stops)
{
  constexpr unsigned lead_byte = 0xe4;
  return stops[lead_byte] && !stops['a'] && !stops[' '];
}

double
guess_mean_run (const byte_set &stops, double longest)
{
  double stopping = 0;
  double stepping = 0;
  for (unsigned byte = 0; byte < byte_values; ++byte)
    (stops[byte] ? stopping : stepping) += frequency_in_text (byte);
  return clustering * stepping >= longest * stopping
             ? longest
             : clustering * stepping / stopping;
}

double
mean_run (const scan_problem &problem)
{
  constexpr double rarest_stop = 1e-6;
  if (const auto share = problem.stepping_share)
    return *share / std::max (1 - *share, rarest_stop);
  if (seems_instructions (problem) || seems_to_decode (problem.stops))
    return 0;
  return guess_mean_run (
      problem.stops, seems_quoted (problem) ? quoted_run : longest_guessed_run);
}

// The chance that a run goes on past its first vector.
double
chance_of_crossing (double run, first_vector start)
{
  const double filling = std::pow (run / (run + 1), lanes);
  return start == first_vector::unaligned ? filling
                                          : run * (1 - filling) / lanes;
}

} // namespace

skip_plan
plan_skip (const scan_problem &problem, const machine &cpu)
{
  skip_plan planned;
  planned.test = test_for (problem.stops);
  const double run = planned.mean_run = mean_run (problem);
  const auto count = [] (std::size_t n) { return static_cast<double> (n); };

  const double round = cpu.load.cycles * (problem.copies ? 2 : 1)
                       + cpu.taken_cycles
                       + count (problem.branches) * cpu.branch.cycles;
  const double missed_end
      = cpu.mispredict_cycles * run / (run + run_with_half_missed)
        * (seems_quoted (problem) ? quoted_share_missed : 1);
  planned.cycles_as_written = (run + 1) * round + missed_end;

  const instruction match = cpu.vector_match.value_or (instruction{});
  const double in_vector
      = planned.test.operations () + 2 * count (problem.delimiters);
  const double around = fixed_operations
                        + operations_per_bound * count (problem.bounds)
                        + (problem.copies ? copying_operations : 0);
  const double step
      = match.cycles + cpu.taken_cycles + in_vector * cpu.arithmetic.cycles;
  const double crossing = chance_of_crossing (run, problem.start);
  // A run that starts in a kept vector waits for no load.
  const double waits = problem.start == first_vector::kept ? crossing : 1;
  // Where the text lies is chance, so even a regular run's crossing is missed.
  planned.price.cycles = waits * match.latency + around * cpu.arithmetic.cycles
                         + (1 + run / lanes) * step + round
                         + crossing * cpu.mispredict_cycles;
  // The length of a short copy is as hard to predict as the end of its run.
  if (problem.copies)
    planned.price.cycles += (1 - crossing) * missed_end / 2;
  // About every second vector operation has a constant of its own.
  planned.price.bytes = match.bytes + (around + in_vector) * cpu.statement_bytes
                        + in_vector * lanes / 2;
  return planned;
}

} // namespace switchlower::loops
