// Each piece is run through the plan as a whole interval.  Where the bounds of
// a value leave the path open, the interval is halved; a single key leaves
// nothing open.

#include "core/prove/prove.h"

#include "core/prove/bounds.h"

#include <algorithm>
#include <unordered_set>

namespace switchlower
{
namespace
{

// Checks that a plan means, once emitted, what the bounds take it to mean, and
// measures it.
class shape_check
{
public:
  explicit shape_check (const switch_problem &problem) : m_problem (problem)
  {
  }

  bool
  accepts (const node &root)
  {
    std::vector<const node *> open{ &root };
    while (!open.empty ())
      {
        const node &next = *open.back ();
        open.pop_back ();
        ++m_size;
        if (!std::visit ([this] (const auto &n) { return sound (n); },
                         next.action))
          return false;
        for (const node *child : children (next))
          open.push_back (child);
      }
    return true;
  }

  // Nodes, slots and table entries.
  std::size_t
  size () const
  {
    return m_size;
  }

private:
  bool
  sound (const exit_node &n) const
  {
    return n.arm < m_problem.arms.size ();
  }

  bool
  sound (const branch_node &n)
  {
    return n.condition->bits == 1 && sound (n.condition);
  }

  bool
  sound (const jump_node &n)
  {
    m_size += n.successor_of_slot.size ();
    return sound (n.slot)
           && std::all_of (
               n.successor_of_slot.begin (), n.successor_of_slot.end (),
               [&] (std::uint32_t t) { return t < n.successors.size (); });
  }

  bool
  sound (const merge_node &n)
  {
    if (n.family >= m_problem.families.size ())
      return false;
    const std::vector<column> &columns = m_problem.families[n.family].columns;
    return std::equal (columns.begin (), columns.end (), n.operands.begin (),
                       n.operands.end (),
                       [this] (const column &c, const value &v) {
                         return v->bits == c.bits && sound (v, c.holds);
                       });
  }

  // Only integers can be computed with.
  bool
  sound (const value &v, column::kind wanted = column::kind::integer)
  {
    const auto &[a, b, c] = v->operands;
    switch (v->code)
      {
      case opcode::constant:
        return v->number <= low_bits (v->bits);
      case opcode::load:
        return v->data->holds == wanted && sound (a)
               && sound (*v->data, v->bits);
      case opcode::select:
        return a->bits == 1 && b->bits == v->bits && c->bits == v->bits
               && sound (a) && sound (b, wanted) && sound (c, wanted);
      default:
        break;
      }
    if (wanted != column::kind::integer || v->code == opcode::fetch)
      return false;
    if (v->code == opcode::index)
      return v->bits == m_problem.space.bits;
    const bool shifts = v->code == opcode::shift_left
                        || v->code == opcode::shift_right
                        || v->code == opcode::bit_at;
    return sound (a) && (!b || ((shifts || a->bits == b->bits) && sound (b)));
  }

  bool
  sound (const table &data, unsigned bits)
  {
    if (!m_seen.insert (&data).second)
      return true;
    m_size += data.entries.size ();
    return data.entry_bits <= bits
           && std::all_of (
               data.entries.begin (), data.entries.end (), [&] (key entry) {
                 return data.is_signed
                            ? sign_extend (entry, data.entry_bits, bits)
                                  == entry
                            : entry <= low_bits (data.entry_bits);
               });
  }

  const switch_problem &m_problem;
  std::unordered_set<const table *> m_seen;
  std::size_t m_size = 0;
};

class path_check
{
public:
  explicit path_check (const switch_problem &problem) : m_problem (problem)
  {
  }

  // Whether all of KEYS certainly reach EXPECTED.
  bool
  reaches (const node &root, interval keys, arm_id expected)
  {
    const interval index{ m_problem.space.flip (keys.low),
                          m_problem.space.flip (keys.high) };
    if (index.low > index.high
        || index.high - index.low != keys.high - keys.low)
      return false;
    m_values.assume (index);
    for (const node *at = &root; at != nullptr;)
      if (const auto *branch = std::get_if<branch_node> (&at->action))
        at = follow (*branch);
      else if (const auto *jump = std::get_if<jump_node> (&at->action))
        at = follow (*jump);
      else if (const auto *merge = std::get_if<merge_node> (&at->action))
        return stands_for (*merge, m_problem.arms[expected]);
      else
        return std::get<exit_node> (at->action).arm == expected;
    return false;
  }

private:
  std::optional<key>
  exact (const value &v)
  {
    const auto range = m_values.bounds (v);
    return range && range->low == range->high ? std::optional (range->low)
                                              : std::nullopt;
  }

  const node *
  follow (const branch_node &branch)
  {
    const auto condition = exact (branch.condition);
    if (!condition)
      return nullptr;
    return (*condition != 0 ? branch.yes : branch.no).get ();
  }

  const node *
  follow (const jump_node &jump)
  {
    const auto slot = m_values.bounds (jump.slot);
    if (!slot || slot->high >= jump.successor_of_slot.size ())
      return nullptr;
    const std::uint32_t *first = jump.successor_of_slot.data () + slot->low;
    const std::uint32_t *end = jump.successor_of_slot.data () + slot->high + 1;
    if (std::adjacent_find (first, end, std::not_equal_to<> ()) != end)
      return nullptr;
    return jump.successors[*first].get ();
  }

  bool
  stands_for (const merge_node &merge, const arm &expected)
  {
    return expected.family == merge.family
           && std::equal (merge.operands.begin (), merge.operands.end (),
                          expected.operands.begin (), expected.operands.end (),
                          [this] (const value &v, key operand) {
                            return exact (v) == operand;
                          });
  }

  const switch_problem &m_problem;
  bounds_evaluator m_values;
};

} // namespace

std::optional<std::string>
find_fault (const switch_problem &problem, const node &root)
{
  shape_check shape (problem);
  if (!shape.accepts (root))
    return "the plan is malformed";

  // A right plan changes course at most once for each of its parts, and each
  // change takes one descent through the key's bits to find.
  constexpr std::size_t steps_per_bit = 64;
  std::size_t steps_left = steps_per_bit * problem.space.bits
                           * (shape.size () + problem.pieces.size ());
  path_check paths (problem);
  std::vector<interval> open;
  for (const piece &p : problem.pieces)
    for (open.push_back ({ p.low, p.high }); !open.empty ();)
      {
        const auto low = problem.space.possible_from (open.back ().low);
        const key high = problem.space.possible_up_to (open.back ().high);
        open.pop_back ();
        if (!low || *low > high || paths.reaches (root, { *low, high }, p.arm))
          continue;
        if (*low == high)
          return "index " + problem.space.text (high) + " misses its arm";
        if (steps_left-- == 0)
          return "no verdict on index " + problem.space.text (high);
        // Aligned halves fall on page and bucket boundaries.
        const key middle = high & ~low_bits (bit_width (*low ^ high) - 1);
        open.push_back ({ middle, high });
        open.push_back ({ *low, middle - 1 });
      }
  return {};
}

} // namespace switchlower
