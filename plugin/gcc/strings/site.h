// Where a chain of string comparisons may lie.

#ifndef SWITCHLOWER_GCC_STRINGS_SITE_H
#define SWITCHLOWER_GCC_STRINGS_SITE_H

#include "gcc/strings/subject.h"

namespace switchlower::strings
{

struct chain_site
{
  // Its first statement.  No store lies between this and ANCHOR.
  gimple *start;
  // A comparison of the subject with a literal.
  gcall *anchor;
  // An integer that it tests too, or null.
  tree length;
};

// Whether STATEMENT can be left out when its result is not needed.
bool can_skip (gimple *statement);

// Whether all can, from AT to the end of its block.
bool can_skip_from (gimple_stmt_iterator at);

bool ends_in_branch (basic_block block);

// The calls in the current function, each after those that lead to it.
std::vector<gcall *> calls_in_order ();

// The tests of one integer that lead to ANCHOR, from the top down.
std::vector<chain_site> sites_with_length (gcall *anchor);

} // namespace switchlower::strings

#endif
