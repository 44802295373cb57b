// Reads what the loop around a dispatch is like, and what its arms do there.

#ifndef SWITCHLOWER_GCC_ANALYSIS_LOOP_H
#define SWITCHLOWER_GCC_ANALYSIS_LOOP_H

#include "core/cost/weights.h"

#include "gcc/gcc_api.h"

namespace switchlower
{

// What can be learned of the current function's loops only while its CFG is
// whole, before any of its switches is replaced.
class loop_survey
{
public:
  loop_survey ();

  // Whether STMT runs in nearly every round of a loop that only its own arms
  // leave.
  bool drives_loop (const gswitch *stmt) const;

private:
  // By loop: the two busiest blocks that may leave it, and their counts.
  std::map<int, std::vector<std::pair<profile_count, basic_block>>> m_exits;
};

// About the arms that ENTRIES lead to from STMT.
evidence gather_evidence (const gswitch *stmt,
                          const std::vector<edge> &entries);

loop_facts read_loop (const gswitch *stmt, const evidence &known,
                      const loop_survey &loops);
// Whether BLOCK is in a loop, and VALUE comes from outside that.
bool is_invariant (tree value, basic_block block);
// For other dispatch, which starts in BLOCK.
loop_facts read_loop (basic_block block);

// PROBABILITY as a number from 0 to 1.
double share_of (profile_probability probability);

} // namespace switchlower

#endif
