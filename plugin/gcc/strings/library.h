// Recognises the calls that compare a std::string or std::string_view.

#ifndef SWITCHLOWER_GCC_STRINGS_LIBRARY_H
#define SWITCHLOWER_GCC_STRINGS_LIBRARY_H

#include "gcc/gcc_api.h"

namespace switchlower::strings
{

// References to a string's members, or constants.  A row's size is null.
struct string_parts
{
  tree data;
  tree size;
};

struct library_comparison
{
  gcall *call;
  // The argument that is not the literal, and its members.
  tree operand;
  string_parts subject;
  string_parts literal;
  // The call that makes a view of the literal, if that is not inlined.
  gimple *constructor;
  // What the call gives for equal strings; it gives the opposite otherwise.
  bool if_equal;
};

std::optional<string_parts> members_of (tree object);

// CALL, if it tests for equality with a literal or, WITH_ROW, with a C string
// from a constant table.
std::optional<library_comparison> as_library_comparison (gcall *call,
                                                         bool with_row);

} // namespace switchlower::strings

#endif
