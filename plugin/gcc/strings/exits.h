// The places where a chain is left, each with the values that it hands over.

#ifndef SWITCHLOWER_GCC_STRINGS_EXITS_H
#define SWITCHLOWER_GCC_STRINGS_EXITS_H

#include "gcc/strings/path.h"

namespace switchlower::strings
{

// Values are expressions that are valid at the chain's start.
struct chain_exit
{
  // One of the edges that the chain leaves by in this way.
  edge original;
  // For the destination's PHIs in order, but for the virtual one.
  std::vector<tree> phi_values;
  // Names that the chain defines and the code after it needs.
  std::vector<tree> live_names;
  std::vector<tree> live_values;
};

// Whether A and B hand one block the same values, but for scalar constants in PHIs.
bool differ_in_constants (const chain_exit &a, const chain_exit &b);

// The names that BLOCK defines from FIRST on; with its PHIs if FIRST is null.
std::vector<tree> names_defined (basic_block block, gimple *first);

// The blocks at whose start NAME is needed, debug statements aside.
std::vector<basic_block> blocks_needing (tree name);

class exit_table
{
public:
  // NAME is defined in the chain, and so has to be handed over where needed.
  void track (tree name);

  // The number of the exit that TAKEN is on ROUTE, if its values can be had.
  std::optional<std::size_t> number (edge taken, path &route);

  std::vector<chain_exit> exits;

private:
  std::map<basic_block, std::vector<tree>> m_needed;
  std::multimap<hashval_t, std::size_t> m_by_hash;
};

} // namespace switchlower::strings

#endif
