// Reads a chain of string comparisons out of GIMPLE, changing nothing.

#ifndef SWITCHLOWER_GCC_STRINGS_READ_H
#define SWITCHLOWER_GCC_STRINGS_READ_H

#include "gcc/analysis/exits.h"
#include "gcc/strings/path.h"

namespace switchlower::strings
{

struct found_chain
{
  chain_site site;
  // Valid at the start, though it may load what only some lengths allow.
  tree subject;
  chain tests;
  std::vector<chain_exit> exits;
  // The names that are defined in the blocks which a matcher goes around.
  std::vector<tree> names;
  // The comparisons that a matcher would answer.
  std::vector<gimple *> calls;
  chain_facts facts;
  std::map<comparer, tree> callees;
  // Where a subject that matches nothing goes.
  basic_block after;
  // The literals are the rows of a table, which a loop goes through.
  bool is_search = false;
};

// Adds to the facts of FOUND whether its exits only give constants.
void note_constants (found_chain &found);

// The chains of the current function.
std::vector<found_chain> read_chains ();

} // namespace switchlower::strings

#endif
