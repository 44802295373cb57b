// GCC lays the code out and fills the delay slots after us.  So every slot is
// taken to be wasted, every stall to happen, and every constant to be built
// anew.

#include "core/cost/longest_path.h"

#include <algorithm>

namespace switchlower
{
namespace
{

class path_walker
{
public:
  explicit path_walker (const target &platform)
      : m_target (platform), m_worst (*platform.cpu.worst)
  {
  }

  unsigned
  longest_from (const node &n)
  {
    const std::size_t mark = m_computed.size ();
    unsigned own = 0;
    for (const value &v : values_of (n))
      own += compute (v);
    unsigned below = 0;
    for (const node *child : children (n))
      below = std::max (below, detour (n, *child) + wasted_read (n, *child)
                                   + longest_from (*child));
    m_computed.resize (mark);

    if (std::holds_alternative<branch_node> (n.action))
      return own + m_worst.branch + below;
    if (std::holds_alternative<jump_node> (n.action))
      return own + table_address () + m_worst.jump + below;
    return own + m_worst.direct_jump;
  }

private:
  // Where branches are laid out to be taken, the rarer side may need a jump.
  unsigned
  detour (const node &parent, const node &child) const
  {
    const auto *branch = std::get_if<branch_node> (&parent.action);
    if (branch == nullptr || !m_target.cpu.expects_taken)
      return 0;
    const bool is_rarer = branch->yes.get () == &child
                              ? branch->yes_share <= 0.5
                              : branch->yes_share >= 0.5;
    return is_rarer ? m_worst.direct_jump : 0;
  }

  // A key that misses a hash may have had the next table read for it.
  unsigned
  wasted_read (const node &parent, const node &child) const
  {
    const auto *branch = std::get_if<branch_node> (&parent.action);
    return branch != nullptr && branch->no.get () == &child
                   && is_key_check (*branch->condition)
               ? m_worst.constant + m_worst.load
               : 0;
  }

  // What the path has not computed yet of V.
  unsigned
  compute (const value &v)
  {
    if (!v
        || std::find (m_computed.begin (), m_computed.end (), v.get ())
               != m_computed.end ())
      return 0;
    m_computed.push_back (v.get ());
    unsigned cycles = cycles_of (*v);
    for (const value &operand : v->operands)
      cycles += compute (operand);
    return cycles;
  }

  // With the addition that an entry needs if it is a distance.
  unsigned
  table_address () const
  {
    return m_target.pic ? m_worst.pic_table_address + 1 : m_worst.constant;
  }

  unsigned
  constant (key number, unsigned bits) const
  {
    // A comparison may be turned round, which moves its constant by one.
    const unsigned room = m_target.cpu.short_constant_bits;
    return fits_signed (number, bits, room)
                   && fits_signed ((number + 1) & low_bits (bits), bits, room)
                   && fits_signed (-number & low_bits (bits), bits, room)
               ? 0
               : m_worst.constant;
  }

  // A simple instruction takes a cycle.
  unsigned
  cycles_of (const operation &op) const
  {
    // An operand for an arm may take two registers.
    const unsigned words = op.bits > m_target.cpu.word_bits ? 2 : 1;
    switch (op.code)
      {
      case opcode::index:
        return 0;
      case opcode::constant:
        return words * constant (op.number, op.bits);
      case opcode::resize:
      case opcode::clear_lowest_bit:
        return 2;
      case opcode::multiply:
        return m_worst.multiply;
      case opcode::divide_exact:
        // The inverse, the product, and a rotation made of two shifts.
        return m_worst.constant + m_worst.multiply + 3;
      case opcode::bit_at:
        return 3;
      case opcode::select:
      case opcode::minimum:
        return words * (2 + m_worst.branch);
      case opcode::load:
        return table_address () + (op.data->entry_bits > 8 ? 1 : 0)
               + words * m_worst.load;
      default:
        return words;
      }
  }

  const target &m_target;
  const worst_case &m_worst;
  // On the way to the current node.
  std::vector<const operation *> m_computed;
};

} // namespace

std::optional<unsigned>
longest_path (const switch_problem &problem, const node &root,
              const target &platform)
{
  if (!platform.cpu.worst || problem.space.bits > platform.cpu.word_bits)
    return {};
  return path_walker (platform).longest_from (root);
}

} // namespace switchlower
