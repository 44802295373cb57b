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
  // The branches that the source's loop takes to step over one byte.
  std::size_t branches = 1;
  // The most ways that one test of the byte can go.
  std::size_t arms = 2;
  bool copies = false;
  first_vector start = first_vector::aligned;
  // The share of bytes that step on, if a profile or a hint gives it.
  std::optional<double> stepping_share;
};

struct skip_plan
{
  byte_test test;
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

} // namespace switchlower::loops

#endif
