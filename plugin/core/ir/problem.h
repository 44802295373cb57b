// A switch as the planner sees it: which arm each possible key reaches.

#ifndef SWITCHLOWER_CORE_IR_PROBLEM_H
#define SWITCHLOWER_CORE_IR_PROBLEM_H

#include "core/ir/key.h"
#include "core/ir/loop_facts.h"

#include <vector>

namespace switchlower
{

using arm_id = std::uint32_t;
using family_id = std::uint32_t;

// One constant in which the arms of a family differ.
struct column
{
  enum class kind
  {
    integer,
    // These are numbered, and can be loaded but not computed with.
    real,
    address
  };
  kind holds = kind::integer;
  unsigned bits = 32;
};

// Arms that do the same work on different constants, so that one copy of the
// work can serve them all.  Arms that only give constants have no work.
struct family
{
  std::vector<column> columns;
  unsigned statements = 0;
  // The loop's next index is computed from what these arms give.
  bool feeds_index = false;
  // They give the next state of a loop, which GCC can follow only as a
  // constant.
  bool gives_state = false;
};

struct arm
{
  std::optional<family_id> family;
  // One for each column of the family.
  std::vector<std::uint64_t> operands;
  // The cycles that the family's work takes beyond this arm's own.
  double surplus_cycles = 0;
};

struct interval
{
  key low;
  key high;
};

// Keys that reach one arm.
struct piece
{
  key low;
  key high;
  arm_id arm;
  // The share of all dispatches that land here.
  double weight = 0;
  // This piece's part of the code that merging its arm would save.
  double arm_bytes = 0;
};

struct switch_problem
{
  key_space space;
  // Sorted and disjoint.  A key in no piece cannot occur.
  std::vector<piece> pieces;
  std::vector<arm> arms;
  std::vector<family> families;
  std::optional<arm_id> default_arm;
  // A profile or a hint stands behind the weights.
  bool has_evidence = false;
  // The weights are a guess of ours, not the compiler's probabilities.
  bool guessed = false;
  // The default arm is an error path, or known to be rare.
  bool default_is_cold = false;
  // The cycles by which the work of the default's family would delay the loop's
  // next round, beyond the default's own.
  double default_delay = 0;
  // About how many statements lie in the arms, for branches to reach across.
  std::size_t arm_statements = 0;
  loop_facts loop;
};

// The arm of a case that is never taken.
constexpr arm_id unreachable_arm = ~arm_id{ 0 };

// Folds CASES, which are sorted and disjoint, into pieces.  Keys between them
// go to DEFAULT_ARM, and keys outside POSSIBLE (sorted too) are dropped.
std::vector<piece> fold_cases (const key_space &space,
                               const std::vector<piece> &cases,
                               arm_id default_arm,
                               const std::vector<interval> &possible);

// Appends NEXT, joining it to the last piece if it continues that.
void append_folded (std::vector<piece> &pieces, const piece &next);

// What density is counted in: one for a case value, two for a case range.
std::size_t count_comparisons (const switch_problem &problem,
                               const std::vector<piece> &pieces);

} // namespace switchlower

#endif
