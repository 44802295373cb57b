// An arm that is short and straight, and how it compares with another.

#ifndef SWITCHLOWER_GCC_SWITCH_ARM_SHAPE_H
#define SWITCHLOWER_GCC_SWITCH_ARM_SHAPE_H

#include "core/cost/machine.h"
#include "core/ir/settings.h"

#include "gcc/analysis/uses.h"

namespace switchlower
{

// An operand of one of a shape's statements, or the argument that it gives a
// PHI, which holds a constant that a variable could replace.
struct hole
{
  // Null for a PHI, since one moves in memory when its block gains an edge.
  gimple *stmt;
  // The position of the operand, or of the PHI in its block.
  unsigned position;
  tree constant;
  // What the statement or PHI gives, if anything.
  tree result;
  // The reference or address of a field, if the constant is its offset.
  tree field = NULL_TREE;
};

struct arm_shape
{
  // Null if the switch leads straight to the block that arms share.
  basic_block block = nullptr;
  std::vector<gimple *> statements;
  // Null if the arm does not return.
  edge exit = nullptr;
  std::vector<hole> holes;
  // Equal for arms that differ only in their holes.
  hashval_t hash = 0;
  // Which constants may be holes.
  const settings *options = nullptr;
};

std::optional<arm_shape> read_shape (edge entry, const machine &cpu,
                                     const settings &options);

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
