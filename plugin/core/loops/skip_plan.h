// Whether, and by which test, a scanner loop should skip its runs.

#ifndef SWITCHLOWER_CORE_LOOPS_SKIP_PLAN_H
#define SWITCHLOWER_CORE_LOOPS_SKIP_PLAN_H

#include "core/cost/machine.h"
#include "core/ir/plan.h"
#include "core/loops/byte_test.h"

namespace switchlower::loops
{

// How the first bytes of a run can be tested.
enum class first_vector
{
  aligned,
  // The text is known to go on, so the vector can start at the cursor.
  unaligned,
  // It is aligned, and its mask is kept from one run to the next.
  kept
};

struct scan_problem
{
  // The bytes that do more than step on.
  byte_set stops;
  // Further stops, whose values are known only at run time.
  std::size_t delimiters = 0;
  // The tests, besides those of the byte, that can end a run.
  std::size_t bounds = 0;
  // If it skips in one state only, the tests that come before each run.
  std::size_t checks = 0;
  // The branches that the source's loop takes to step over one byte.
  std::size_t branches = 1;
  // The most ways that one test of the byte can go.
  std::size_t arms = 2;
  bool copies = false;
  // A round reads other memory, which is only known to be there once a byte has
  // stepped on.
  bool fetches = false;
  // Its function is called more often than it goes round.
  bool is_seldom_entered = false;
  // Its text is searched for one byte after another.
  bool searches_set = false;
  bool may_shuffle = false;
  first_vector start = first_vector::aligned;
  // With an unaligned start: the stops of as many bytes as a word has bits can
  // be kept from one run to the next.
  bool keeps_window = false;
  // The share of bytes that step on, if a profile or a hint gives it.
  std::optional<double> stepping_share;
};

struct skip_plan
{
  byte_test test;
  // On each vector, for the test and the delimiters.
  unsigned operations = 0;
  // Stops that tend to follow one another, and go to the source's loop with no
  // wait for a vector.  It is a plain `equal' or `less'.
  std::optional<lane_test> repeated_stop;
  // Nothing else is read unless the first byte steps on.
  bool requires_run = false;
  // How many bytes are tested before the first branch.
  unsigned first_lanes = 0;
  double mean_run = 0;
  // Both are for one run and its stop.
  cost price;
  double cycles_as_written = 0;

  bool
  is_better () const
  {
    return price.cycles < cycles_as_written;
  }
};

// CPU has vectors.
skip_plan plan_skip (const scan_problem &problem, const machine &cpu);

// Where there are none, a word is tested at a time.
constexpr unsigned word_lanes = 4;

// Nothing if the loop copies, since the copy's words would not be aligned, or
// if no word test fits its stops.
std::optional<skip_plan> plan_word_skip (const scan_problem &problem,
                                         const machine &cpu);

} // namespace switchlower::loops

#endif
