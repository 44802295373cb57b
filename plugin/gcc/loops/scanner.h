// A scanner loop: one in which some bytes do nothing but step on to the next.

#ifndef SWITCHLOWER_GCC_LOOPS_SCANNER_H
#define SWITCHLOWER_GCC_LOOPS_SCANNER_H

#include "core/loops/skip_plan.h"

#include "gcc/loops/rounds.h"

namespace switchlower::loops
{

// What something holds after the first round, and what each further round adds.
struct progression
{
  linear first;
  std::int64_t step = 0;
};

struct variable
{
  tree name;
  // Missing if the first round only adds the step, as the others do.
  std::optional<linear> first;
  std::int64_t step = 0;
};

// A store that each round makes to the same place.
struct kept_cursor
{
  gassign *stmt;
  linear address;
  progression value;
};

// The effect of any number of rounds that step on.
struct stride
{
  // Each allows HIGH - LOW rounds, or one more for LE_EXPR, if it holds now.
  std::vector<assumption> bounds;
  std::vector<linear> delimiters;
  std::vector<variable> variables;
  std::vector<kept_cursor> cursors;
  // Where the first byte is copied to, if the run is copied.
  std::optional<linear> copy;
  // Some sums read memory that the source reads only if the first byte steps
  // on.
  bool fetches = false;
};

struct scanner
{
  gassign *load;
  algebra sums{};
  linear address{};
  // To be checked before a run is skipped.
  std::optional<mirror> supposed{};
  stride effect{};
  scan_problem problem{};
  // Those of the rounds that step on.
  std::vector<basic_block> blocks{};
  // The pointer that bounds the loop, which C requires to be in the text's
  // object.
  std::optional<linear> end{};
  // If the loop goes on after a stop, and a vector's stops stay the same until
  // this block runs again, the block; or null.
  basic_block quiet_from = nullptr;
};

// The loop around LOAD, or why it is no scanner.  Needs what follow_rounds
// does.
std::variant<scanner, const char *> read_scanner (gassign *load);

} // namespace switchlower::loops

#endif
