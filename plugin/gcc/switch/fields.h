// A field as a distance from its object, so that arms which differ only in the
// field that they touch differ only in a constant.

#ifndef SWITCHLOWER_GCC_SWITCH_FIELDS_H
#define SWITCHLOWER_GCC_SWITCH_FIELDS_H

#include "gcc/gcc_api.h"

namespace switchlower
{

struct field_access
{
  // A pointer or a variable.
  tree object;
  // In bytes, of type sizetype.
  tree offset;
};

// OPERAND may be a plain scalar in memory, or the address of any field.
std::optional<field_access> as_field (tree operand);

// An operand like MODEL for the field at OFFSET in OBJECT.  Its address is
// computed at the end of BLOCK.
tree field_at (tree model, tree object, tree offset, basic_block block);

} // namespace switchlower

#endif
