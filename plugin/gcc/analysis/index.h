// What GCC knows of the index of a switch.

#ifndef SWITCHLOWER_GCC_ANALYSIS_INDEX_H
#define SWITCHLOWER_GCC_ANALYSIS_INDEX_H

#include "core/cost/machine.h"
#include "core/ir/problem.h"

#include "gcc/gcc_api.h"

namespace switchlower
{

// The keys that a switch's index can have where the switch stands.
struct index_facts
{
  key_space space;
  std::vector<interval> possible;
};

// IN_CONTEXT says to learn from the tests that lead to each switch, too.
std::vector<index_facts> read_indexes (const std::vector<gswitch *> &switches,
                                       bool in_context, const machine &cpu);

} // namespace switchlower

#endif
