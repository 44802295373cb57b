// The places where a chain of tests is left, each with the values that it hands
// over.

#ifndef SWITCHLOWER_GCC_ANALYSIS_EXITS_H
#define SWITCHLOWER_GCC_ANALYSIS_EXITS_H

#include "gcc/support/bypass.h"

namespace switchlower
{

// Whether A and B hand one block the same values, but for scalar constants in
// PHIs.
bool differ_in_constants (const chain_exit &a, const chain_exit &b);

// What EXIT hands over, to PHIs first.
std::vector<tree> handed_values (const chain_exit &exit);

// Whether A and B hand one block the same values, but for any constants.
bool hand_over_alike (const chain_exit &a, const chain_exit &b);

// The names that BLOCK defines from FIRST on; with its PHIs if FIRST is null.
std::vector<tree> names_defined (basic_block block, gimple *first);

// The blocks at whose start NAME is needed, debug statements aside.
std::vector<basic_block> blocks_needing (tree name);

class exit_table
{
public:
  // NAME is defined in the chain, and so has to be handed over where needed.
  void track (tree name);

  // The number of the exit that TAKEN is, if its values can be had.  EXPRESSION
  // gives each in terms that are valid at the start, or null.
  std::optional<std::size_t>
  number (edge taken, const std::function<tree (tree)> &expression);

  std::vector<chain_exit> exits;

private:
  std::map<basic_block, std::vector<tree>> m_needed;
  std::multimap<hashval_t, std::size_t> m_by_hash;
};

} // namespace switchlower

#endif
