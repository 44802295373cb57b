// A loop that tests several bytes in a round, all alike, as std::find_if does
// in libstdc++ before GCC 15.  It can skip once it takes one byte at a time.

#ifndef SWITCHLOWER_GCC_LOOPS_UNROLLED_H
#define SWITCHLOWER_GCC_LOOPS_UNROLLED_H

#include "gcc/gcc_api.h"

namespace switchlower::loops
{

// The load and the test of one byte, which are a block of their own.
struct unrolled_step
{
  gassign *load;
  gimple *test;
  edge onward;
  edge exit;
};

struct unrolled_loop
{
  std::vector<unrolled_step> steps;
  // Of the cursor, by as many bytes as there are steps.
  gassign *advance;
};

// The loop whose first load is LOAD, if it is one.
std::optional<unrolled_loop> read_unrolled (gassign *load);

// Makes LOOP take only its first step in each round, but keeps its blocks and
// edges.  Gives a function that undoes this.
std::function<void ()> roll_up (const unrolled_loop &loop);

// For good.  Leaves dead edges to be removed.
void finish_rolling (const unrolled_loop &loop);

} // namespace switchlower::loops

#endif
