#include "core/text/describe.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace switchlower
{
namespace
{

std::string
tenths (double number)
{
  const long scaled = std::lround (10 * number);
  return std::to_string (scaled / 10) + "." + std::to_string (scaled % 10);
}

const char *
infix (opcode code)
{
  switch (code)
    {
    case opcode::add:
      return " + ";
    case opcode::subtract:
      return " - ";
    case opcode::multiply:
      return " * ";
    case opcode::bit_and:
      return " & ";
    case opcode::bit_or:
      return " | ";
    case opcode::bit_xor:
      return " ^ ";
    case opcode::shift_left:
      return " << ";
    case opcode::shift_right:
      return " >> ";
    case opcode::equal:
      return " == ";
    case opcode::at_most:
    case opcode::at_most_signed:
      return " <= ";
    default:
      return nullptr;
    }
}

const char *
function_name (opcode code)
{
  switch (code)
    {
    case opcode::divide_exact:
      return "divide_exact";
    case opcode::clear_lowest_bit:
      return "clear_lowest_bit";
    case opcode::trailing_zeros:
      return "trailing_zeros";
    case opcode::minimum:
      return "min";
    default:
      return "bit_at";
    }
}

} // namespace

std::vector<std::string>
name_arms (const switch_problem &problem)
{
  constexpr unsigned most_labels = 4;
  std::vector<std::string> names (problem.arms.size ());
  std::vector<unsigned> labels (problem.arms.size ());
  for (const piece &p : problem.pieces)
    {
      std::string &name = names[p.arm];
      if (p.arm == problem.default_arm)
        name = "default";
      else if (++labels[p.arm] <= most_labels)
        name += (name.empty () ? "case " : ", ") + problem.space.text (p.low)
                + (p.low != p.high ? ".." + problem.space.text (p.high) : "");
      else if (labels[p.arm] == most_labels + 1)
        name += ", ...";
    }
  return names;
}

std::string
describe (const switch_problem &problem)
{
  const auto cases = std::count_if (
      problem.pieces.begin (), problem.pieces.end (),
      [&] (const piece &p) { return p.arm != problem.default_arm; });
  return std::to_string (problem.space.bits) + "-bit "
         + (problem.space.is_signed ? "signed" : "unsigned") + " index, "
         + counted (cases, "case") + ", "
         + counted (problem.arms.size (), "arm");
}

std::string
counted (std::size_t count, const std::string &noun)
{
  return std::to_string (count) + " " + noun + (count == 1 ? "" : "s");
}

std::string
describe (const cost &price)
{
  return tenths (price.cycles) + " cycles, "
         + counted (std::lround (price.bytes), "byte");
}

std::string
describe (const plan &whole)
{
  return (whole.uses.empty () ? "goto" : names_of (whole.uses)) + ": "
         + describe (whole.price);
}

std::string
percent (double share)
{
  return tenths (100 * share) + "%";
}

value_writer::value_writer (const switch_problem &problem, const node &root)
    : m_problem (problem), m_arm_names (name_arms (problem))
{
  for (std::vector<const node *> open{ &root }; !open.empty ();)
    {
      const node &next = *open.back ();
      open.pop_back ();
      for (const value &v : values_of (next))
        count_uses (v);
      for (const node *child : children (next))
        open.push_back (child);
    }
}

void
value_writer::count_uses (const value &v)
{
  if (v && ++m_uses[v.get ()] == 1)
    for (const value &input : v->operands)
      count_uses (input);
}

std::vector<std::string>
value_writer::lines (const node &n)
{
  std::string inputs;
  for (const value &v : values_of (n))
    inputs += (inputs.empty () ? "" : ", ") + text (v, false);
  m_definitions.push_back (std::visit (
      overloaded{ [&] (const exit_node &exit) {
                   return "goto " + m_arm_names[exit.arm];
                 },
                  [&] (const merge_node &merge) {
                    const bool works
                        = m_problem.families[merge.family].statements > 0;
                    return (works ? "merged arm with " : "give ") + inputs;
                  },
                  [&] (const branch_node &) { return "if " + inputs; },
                  [&] (const jump_node &jump) {
                    return "jump by " + inputs + " through "
                           + counted (jump.successor_of_slot.size (), "slot");
                  } },
      n.action));
  return std::exchange (m_definitions, {});
}

std::string
value_writer::text (const value &v, bool nested)
{
  if (v->code == opcode::index)
    return "x";
  if (v->code == opcode::constant)
    return decimal (v->number, v->bits, false);
  // Where a constant is kept, or a change of width that loses nothing, is
  // noise.
  if (v->code == opcode::hidden
      || (v->code == opcode::resize
          && (v->bits > v->operands[0]->bits
              || v->operands[0]->code == opcode::hidden)))
    return text (v->operands[0], nested);
  for (const auto &[op, name] : m_named)
    if (op == v.get ())
      return name;
  std::string written = formula (*v);
  if (m_uses[v.get ()] > 1)
    {
      std::string name = "v" + std::to_string (++m_names_given);
      m_definitions.push_back (name + " = " + written);
      m_named.emplace_back (v.get (), name);
      return name;
    }
  const bool loose = infix (v->code) != nullptr || v->code == opcode::select;
  return nested && loose ? "(" + written + ")" : written;
}

// Constants that meet a signed index are written as its cases are.
std::string
value_writer::operand (const operation &op, std::size_t position)
{
  const value &v = op.operands[position];
  if (v->code != opcode::constant)
    return text (v, infix (op.code) != nullptr || op.code == opcode::select);
  const bool meets_index = op.operands[0]->code == opcode::index;
  const bool is_signed
      = op.code == opcode::at_most_signed || op.code == opcode::add
        || op.code == opcode::select
        || (meets_index && m_problem.space.is_signed
            && (op.code == opcode::equal || op.code == opcode::subtract));
  return decimal (v->number, v->bits, is_signed);
}

std::string
value_writer::formula (const operation &op)
{
  std::vector<std::string> in;
  for (std::size_t i = 0; i < op.operands.size () && op.operands[i]; ++i)
    in.push_back (operand (op, i));
  if (op.code == opcode::at_most && op.operands[0]->code == opcode::index
      && m_problem.space.is_signed)
    in[0] = "unsigned (x)";
  if (const char *symbol = infix (op.code))
    return in[0] + symbol + in[1];
  if (op.code == opcode::select)
    return in[0] + " ? " + in[1] + " : " + in[2];
  if (op.code == opcode::resize)
    return "low" + std::to_string (op.bits) + " (" + in[0] + ")";
  if (op.code != opcode::load)
    return function_name (op.code) + (" (" + in[0])
           + (in.size () > 1 ? ", " + in[1] : "") + ")";
  auto found = std::find (m_tables.begin (), m_tables.end (), op.data.get ());
  if (found == m_tables.end ())
    found = m_tables.insert (found, op.data.get ());
  return "t" + std::to_string (found - m_tables.begin () + 1) + "[" + in[0]
         + "]";
}

std::vector<std::string>
value_writer::table_lines (std::size_t most_entries) const
{
  std::vector<std::string> lines;
  for (const table *data : m_tables)
    {
      const std::size_t count = data->entries.size ();
      std::string line = "t" + std::to_string (lines.size () + 1) + ": "
                         + std::to_string (count) + " x ";
      const std::string bits = std::to_string (data->entry_bits);
      if (data->holds != column::kind::integer)
        line += data->holds == column::kind::real ? "real" + bits : "address";
      else
        {
          line += (data->is_signed ? "int" : "uint") + bits + " =";
          for (std::size_t i = 0; i < std::min (count, most_entries); ++i)
            line += " "
                    + decimal (data->entries[i] & low_bits (data->entry_bits),
                               data->entry_bits, data->is_signed);
          line += count > most_entries ? " ..." : "";
        }
      lines.push_back (line);
    }
  return lines;
}

} // namespace switchlower
