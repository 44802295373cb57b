// Whether one arm can do the work of another, given the right constants.

#ifndef SWITCHLOWER_GCC_SWITCH_ARM_MATCH_H
#define SWITCHLOWER_GCC_SWITCH_ARM_MATCH_H

#include "gcc/switch/arm_shape.h"

namespace switchlower
{

struct arm_match
{
  // One for each hole of the model.
  std::vector<tree> constants;
  // The holes whose field the arm reaches by another path than the model does.
  std::vector<std::size_t> other_fields;
  // The cycles of the statements that the arm lacks.
  double surplus_cycles = 0;
};

// The constants with which MODEL does exactly what ARM does.  A statement that
// ARM lacks is given a constant that makes it do nothing.
std::optional<arm_match> match_shape (const arm_shape &model,
                                      const arm_shape &arm, const machine &cpu);

} // namespace switchlower

#endif
