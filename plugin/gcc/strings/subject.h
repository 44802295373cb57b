// Recognises, in GIMPLE, the statements that look at a string: calls that
// compare it with a literal, and the loads that GCC folds those to.

#ifndef SWITCHLOWER_GCC_STRINGS_SUBJECT_H
#define SWITCHLOWER_GCC_STRINGS_SUBJECT_H

#include "core/strings/chain.h"

#include "gcc/support/walks.h"

namespace switchlower::strings
{

// Which function STATEMENT calls, if that is strcmp, strncmp or memcmp.
std::optional<comparer> comparer_of (const gimple *statement);

// If STATEMENT calls any function for its result, with a literal as one of the
// first two arguments, this is the other.  Otherwise null.
tree compared_with_literal (const gimple *statement);

// Whether both of those hold.
bool is_literal_test (const gimple *statement);

// Whether a chain can do without STATEMENT until its result is needed.
bool can_skip (gimple *statement);

// Where STATEMENT loads a plain integer from, or null.
tree loaded_address (const gimple *statement);

// How many bytes the pointer TO lies past FROM, if that is a small constant.
std::optional<std::size_t> distance (tree from, tree to);

} // namespace switchlower::strings

#endif
