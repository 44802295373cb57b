// The Graphviz form of a plan.

#include "core/text/describe.h"
#include "core/text/print.h"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <queue>
#include <set>

namespace switchlower
{
namespace
{

constexpr std::size_t most_nodes = 24;
constexpr std::size_t most_successors = 8;
constexpr std::size_t most_entries = 12;

// LINES as one quoted, left-aligned label.  Graphviz reads escapes and HTML
// entities inside quotes, and wants UTF-8.
std::string
label (const std::vector<std::string> &lines)
{
  std::string text = "\"";
  for (const std::string &line : lines)
    {
      for (const char c : boost::locale::conv::utf_to_utf<char> (line))
        if (c == '"' || c == '\\')
          text.append ("\\").append (1, c);
        else if (c == '&')
          text += "&amp;";
        else
          text += static_cast<unsigned char> (c) < ' ' ? '?' : c;
      text += "\\l";
    }
  return text + "\"";
}

std::vector<const node *>
likeliest_children (const node &n)
{
  std::vector<const node *> all = children (n);
  if (all.size () > most_successors)
    {
      std::stable_sort (
          all.begin (), all.end (),
          [] (const node *a, const node *b) { return a->weight > b->weight; });
      all.resize (most_successors - 1);
    }
  return all;
}

// The nodes whose children are drawn: the likeliest that fit.
std::set<const node *>
choose_opened (const node &root)
{
  // The second number keeps ties in the plan's order.
  std::priority_queue<std::tuple<double, int, const node *>> waiting;
  int arrivals = 0;
  waiting.emplace (root.weight, 0, &root);
  std::set<const node *> opened;
  for (std::size_t drawn = 1; !waiting.empty () && drawn < most_nodes;)
    {
      const node *next = std::get<2> (waiting.top ());
      waiting.pop ();
      opened.insert (next);
      for (const node *child : likeliest_children (*next))
        {
          waiting.emplace (child->weight, --arrivals, child);
          ++drawn;
        }
    }
  return opened;
}

class graph_writer
{
public:
  graph_writer (const switch_problem &problem, const node &root,
                unsigned number)
      : m_values (problem, root), m_opened (choose_opened (root)),
        m_prefix ("s" + std::to_string (number) + "_")
  {
    draw (root);
    if (const auto tables = m_values.table_lines (most_entries);
        !tables.empty ())
      add_node (tables, "shape=note, fillcolor=\"#f4f4f4\"");
  }

  std::string text;

private:
  std::string
  add_node (const std::vector<std::string> &lines, const std::string &style)
  {
    std::string name = m_prefix + std::to_string (m_count++);
    text += "    " + name + " [label=" + label (lines) + ", " + style + "];\n";
    return name;
  }

  std::string
  add_summary (const std::string &line)
  {
    return add_node ({ line }, "style=dashed");
  }

  void
  add_edge (const std::string &from, const std::string &to,
            const std::string &side, double weight)
  {
    text += "    " + from + " -> " + to + " [label=\" " + side
            + percent (weight) + "\"];\n";
  }

  std::string
  draw (const node &n)
  {
    const std::size_t all_children = children (n).size ();
    if (all_children > 0 && m_opened.count (&n) == 0)
      return add_summary (
          std::holds_alternative<jump_node> (n.action)
              ? "a jump to " + std::to_string (all_children) + " more targets"
              : std::to_string (count_branches (n)) + " more tests");
    // In the order of the variant: exit, merge, branch, jump.
    constexpr std::array colours{ "#ffffff", "#d9f0d3", "#dbe9f6", "#fde9c9" };
    const std::size_t mark = m_values.mark ();
    std::string name = add_node (m_values.lines (n),
                                 std::string ("fillcolor=\"")
                                     + colours[n.action.index ()] + "\"");
    const auto *branch = std::get_if<branch_node> (&n.action);
    const std::vector<const node *> drawn = likeliest_children (n);
    double undrawn_weight = n.weight;
    for (const node *child : drawn)
      {
        const char *side = branch == nullptr             ? ""
                           : child == branch->yes.get () ? "yes "
                                                         : "no ";
        add_edge (name, draw (*child), side, child->weight);
        undrawn_weight -= child->weight;
      }
    if (drawn.size () < all_children)
      add_edge (name,
                add_summary (std::to_string (all_children - drawn.size ())
                             + " more targets"),
                "", undrawn_weight);
    m_values.forget_since (mark);
    return name;
  }

  value_writer m_values;
  std::set<const node *> m_opened;
  std::string m_prefix;
  unsigned m_count = 0;
};

} // namespace

std::string
plan_graph (const switch_problem &problem, const plan &whole,
            const std::string &title, unsigned number)
{
  return "  subgraph cluster_" + std::to_string (number) + " {\n    label="
         + label ({ title, describe (problem), describe (whole) }) + ";\n"
         + graph_writer (problem, *whole.root, number).text + "  }\n";
}

std::string
graph_opening ()
{
  return "digraph switches {\n"
         "  graph [fontname=monospace, labeljust=l, color=gray, rankdir=LR];\n"
         "  node [fontname=monospace, shape=box, style=filled];\n"
         "  edge [fontname=monospace];\n";
}

std::string
graph_closing ()
{
  return "}\n";
}

} // namespace switchlower
