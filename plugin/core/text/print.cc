#include "core/text/print.h"

#include "core/text/describe.h"

#include <utility>

namespace switchlower
{
namespace
{

class plan_printer
{
public:
  plan_printer (const switch_problem &problem, const node &root)
      : m_values (problem, root)
  {
    print (root, 1, "");
    constexpr std::size_t most_entries = 32;
    for (const std::string &line : m_values.table_lines (most_entries))
      add (1, line);
  }

  std::string text;

private:
  void
  add (std::size_t depth, const std::string &line)
  {
    text.append (2 * depth, ' ').append (line).append ("\n");
  }

  // LEAD goes before the node if it takes one line, and above it otherwise.
  void
  print (const node &n, std::size_t depth, std::string lead)
  {
    const std::size_t mark = m_values.mark ();
    std::vector<std::string> lines = m_values.lines (n);
    const auto *branch = std::get_if<branch_node> (&n.action);
    if (!lead.empty ()
        && (lines.size () > 1 || std::holds_alternative<jump_node> (n.action)))
      {
        lead.pop_back ();
        add (depth++, std::exchange (lead, ""));
      }
    lines.back () = lead + lines.back () + "  [" + percent (n.weight) + "]";
    for (const std::string &line : lines)
      add (depth, line);
    if (branch != nullptr)
      {
        print (*branch->yes, depth + 1, "");
        print (*branch->no, depth, "else ");
      }
    else
      for (const node *successor : children (n))
        print (*successor, depth + 1, "");
    m_values.forget_since (mark);
  }

  value_writer m_values;
};

} // namespace

std::string
plan_text (const switch_problem &problem, const plan &whole)
{
  return plan_printer (problem, *whole.root).text;
}

} // namespace switchlower
