// An arm that is short and straight, and the constants in it.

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

// Whether BLOCK is empty and leads to one other.  GCC lets all the ways that
// give a PHI one value share such a block.
bool only_forwards (basic_block block);

// Whether OPERAND is a constant that a table may hold.
bool can_be_loaded (tree operand, const settings &options);

// An assignment's operator or a call's flags.  For a copy, the operand says
// all.
unsigned operator_of (const gimple *stmt);

} // namespace switchlower

#endif
