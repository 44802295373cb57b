// Reads string comparisons out of GIMPLE as a chain, changing nothing.

#ifndef SWITCHLOWER_GCC_STRINGS_READ_H
#define SWITCHLOWER_GCC_STRINGS_READ_H

#include "gcc/strings/path.h"
#include "gcc/support/sites.h"

namespace switchlower::strings
{

struct found_chain
{
  source_site source;
  trace_start start;
  // An integer that it tests too, or null.
  tree length;
  subject_notes notes;
  chain tests;
  std::vector<chain_exit> exits;
  // The names that are defined in the blocks which a matcher goes around.
  std::vector<tree> names;
  chain_facts facts = {};
  std::map<comparer, tree> callees = {};
};

// The chain at SITE, whose key is taken for the length, and which compares an
// argument of ANCHOR.  If SITE has a loop, the chain is that loop unrolled.
// Once less effort than HURRY is left, arms are not followed far.  Needs marked
// back edges.
std::optional<found_chain> read_chain (traced_site &site, gcall *anchor,
                                       long hurry = 0);

// All the chains that are spelled out in the current function.
std::vector<found_chain> find_chains ();

// The one that the loop of SITE stands for, if that searches a constant table.
std::optional<found_chain> find_search (traced_site &site);

} // namespace switchlower::strings

#endif
