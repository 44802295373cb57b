// A scanner loop: one in which some bytes do nothing but step on to the next.

#ifndef SWITCHLOWER_GCC_LOOPS_SCANNER_H
#define SWITCHLOWER_GCC_LOOPS_SCANNER_H

#include "core/loops/skip_plan.h"

#include "gcc/loops/stride.h"

namespace switchlower::loops
{

struct scanner : byte_reading
{
  stride effect{};
  scan_problem problem{};
  // Those of the rounds that step on.
  std::vector<basic_block> blocks{};
  // The branches that depend on the byte.
  std::set<const gimple *> byte_tests{};
  // The pointer that bounds the loop, which C requires to be in the text's
  // object.
  std::optional<linear> end{};
  // If one run follows another, and a vector's stops stay the same until this
  // block runs again, the block; or null.
  basic_block quiet_from = nullptr;
  // Bounds that one predictable branch each shows to lie past the first lanes.
  std::vector<assumption> distant_bounds{};
  // By state, where the skip starts; it then goes back to the load.
  edge entry = nullptr;
};

// The loop around LOAD or, WITH_STATES, one for each of its states; or why it
// is no scanner.  Needs what follow_rounds does.
std::variant<std::vector<scanner>, const char *>
read_scanners (gassign *load, bool with_states);

} // namespace switchlower::loops

#endif
