// The words for values, arms and costs that dumps, reports and graphs share.

#ifndef SWITCHLOWER_CORE_TEXT_DESCRIBE_H
#define SWITCHLOWER_CORE_TEXT_DESCRIBE_H

#include "core/ir/plan.h"

#include <map>

namespace switchlower
{

// "case 5, 7..9" or "default", for each arm; long lists are cut short.
std::vector<std::string> name_arms (const switch_problem &problem);

// "32-bit signed index, 12 cases in 8 arms"
std::string describe (const switch_problem &problem);
// "1 byte", "2 bytes"
std::string counted (std::size_t count, const std::string &noun);
// "3.1 cycles, 412 bytes"
std::string describe (const cost &price);
// "hash, lookup: 3.1 cycles, 412 bytes"
std::string describe (const plan &whole);
// "12.5%"
std::string percent (double share);

// Writes values as C-like expressions.  The index is x; a value that is used
// more than once gets a name, and so does each table.
class value_writer
{
public:
  value_writer (const switch_problem &problem, const node &root);

  // What the node does, after the definitions that it is the first to need.
  std::vector<std::string> lines (const node &n);
  // Those that have been named so far, in order.
  std::vector<std::string> table_lines (std::size_t most_entries) const;

  // Names defined on one side of a branch mean nothing on the other.
  std::size_t
  mark () const
  {
    return m_named.size ();
  }

  void
  forget_since (std::size_t mark)
  {
    m_named.resize (mark);
  }

private:
  void count_uses (const value &v);
  std::string text (const value &v, bool nested);
  std::string formula (const operation &op);
  std::string operand (const operation &op, std::size_t position);

  const switch_problem &m_problem;
  std::vector<std::string> m_arm_names;
  std::map<const operation *, unsigned> m_uses;
  std::vector<std::pair<const operation *, std::string>> m_named;
  unsigned m_names_given = 0;
  std::vector<const table *> m_tables;
  std::vector<std::string> m_definitions;
};

} // namespace switchlower

#endif
