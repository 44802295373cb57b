// What any number of one way round a loop do.

#ifndef SWITCHLOWER_GCC_LOOPS_STRIDE_H
#define SWITCHLOWER_GCC_LOOPS_STRIDE_H

#include "gcc/loops/rounds.h"

namespace switchlower::loops
{

// The load at which the rounds begin and end.
struct byte_reading
{
  gassign *load;
  algebra sums{};
  linear address{};
  // To be checked before a run is skipped.
  std::optional<mirror> supposed{};
  // Its rounds may rest on premises, such as the value of a state.
  bool by_state = false;
};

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

// A bound, or else a premise: that holds in all rounds if it does in the first.
struct check
{
  assumption fact;
  bool is_bound;
};

// The effect of any number of rounds that step on.
struct stride
{
  // Each allows HIGH - LOW rounds, or one more for LE_EXPR, if it holds now.
  std::vector<assumption> bounds;
  // Only by state.  Each may read memory that is only there if those before it
  // hold.
  std::vector<check> checks;
  std::vector<linear> delimiters;
  std::vector<variable> variables;
  std::vector<kept_cursor> cursors;
  // Where the first byte is copied to, if the run is copied.
  std::optional<linear> copy;
  // Some sums read memory that the source reads only if the first byte steps
  // on.
  bool fetches = false;
};

constexpr const char *no_step = "it does not step on by one byte";

// The effect of repeating WAY, or why that cannot be told.
std::variant<stride, const char *> multiply (byte_reading &loop,
                                             const round &way);

bool same_effect (const stride &a, const stride &b);

// The effect of rounds that are each of A or of B, if these do the same whether
// one premise holds or not.
std::optional<stride> either (const stride &a, const stride &b,
                              const gimple *load);

} // namespace switchlower::loops

#endif
