// Recognises, in GIMPLE, the statements that look at a string: calls that
// compare it with a literal, and loads of its bytes.

#ifndef SWITCHLOWER_GCC_STRINGS_SUBJECT_H
#define SWITCHLOWER_GCC_STRINGS_SUBJECT_H

#include "core/strings/chain.h"

#include "gcc/gcc_api.h"

namespace switchlower::strings
{

// strcmp, strncmp or memcmp, with a literal on one side.
struct literal_call
{
  tree subject;
  // All of the literal's array, with any terminator.
  std::string_view literal;
  // Null for strcmp.
  tree bound;
  comparer by;

  // What the subject starts with if the result is zero, given BOUND's value.
  std::optional<std::string_view> wanted (std::uint64_t limit) const;
};

// The function that STATEMENT calls, if it is one of those three.
std::optional<comparer> comparer_of (const gimple *statement);

std::optional<literal_call> as_literal_call (const gimple *statement);

// Whether CALL is of any named function, built in or not, that has a literal as
// its first or second argument.
bool compares_with_literal (const gcall *call);

struct address
{
  tree base;
  HOST_WIDE_INT offset;
};

// POINTER as a constant distance from an SSA name or an object's address.
address decompose (tree pointer);

// Where STATEMENT loads a plain integer from, if that is all it does.
std::optional<address> as_integer_load (const gimple *statement);

} // namespace switchlower::strings

#endif
