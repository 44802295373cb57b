// How likely each piece of a switch is: from the profile or the hints where
// there are any, and from what programs usually do where there are none.

#ifndef SWITCHLOWER_CORE_COST_WEIGHTS_H
#define SWITCHLOWER_CORE_COST_WEIGHTS_H

#include "core/ir/problem.h"

namespace switchlower
{

struct arm_evidence
{
  // As the compiler has it: measured, hinted, or even but for arms that fail.
  double probability = 0;
  // Control leaves the loop that the switch is in.
  bool leaves_loop = false;
  // Its first block calls something.
  bool calls = false;
  // It never returns, or is marked as cold.
  bool fails = false;
};

struct evidence
{
  std::vector<arm_evidence> arms;
  // The probabilities come from a profile.
  bool measured = false;
  bool may_guess = true;
};

// Roughly how often a byte turns up in source code, markup and prose.
double frequency_in_text (unsigned byte);

// Gives the pieces of PROBLEM positive weights that add up to 1.
void assign_weights (switch_problem &problem, const evidence &known);

} // namespace switchlower

#endif
