// From a plan's values to GIMPLE statements.

#ifndef SWITCHLOWER_GCC_SUPPORT_EMIT_VALUES_H
#define SWITCHLOWER_GCC_SUPPORT_EMIT_VALUES_H

#include "core/ir/value.h"

#include "gcc/support/builder.h"

namespace switchlower
{

class value_emitter
{
public:
  // TEXT is the string that values fetch from, if any do.
  value_emitter (builder &code, tree index, const key_space &space,
                 tree text = NULL_TREE);

  // Lays the tables of VALUES that have one type end to end, so that they need
  // only one address.
  void join_tables (std::initializer_list<value> values);

  // Each of these adds to the current block whatever is not yet computed.
  tree integer (const value &v, tree type);
  // V is a constant or a load whose numbers stand for the trees in NUMBERED.
  tree numbered (const value &v, tree type, const std::vector<tree> &numbered);
  condition holds (const value &v);

  // What one side of a branch computes is not there on the other.
  std::size_t
  mark () const
  {
    return m_known.size ();
  }

  void
  forget_since (std::size_t mark)
  {
    m_known.resize (mark);
  }

private:
  tree emit (const value &v);
  tree compute (const operation &op);
  condition compare (const operation &op);
  tree divide_exact (tree dividend, key divisor);
  tree load_integer (const operation &op, bool tells_range);
  tree element (tree array, const value &slot);
  tree address_at (const std::vector<tree> &addresses, const value &slot);
  tree fetch (const operation &op);

  builder &m_code;
  tree m_index;
  bool m_signed;
  tree m_text;
  // Each joined table, as a part of its array.
  std::map<std::shared_ptr<const table>, tree> m_joined;
  // It keeps each value alive, or another might be made at the same address.
  std::vector<std::pair<value, tree>> m_known;
};

} // namespace switchlower

#endif
