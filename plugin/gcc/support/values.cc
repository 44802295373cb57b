#include "gcc/support/values.h"

#include "gcc/support/keys.h"
#include "gcc/support/tables.h"
#include "gcc/target/target.h"

namespace switchlower
{
namespace
{

tree
entry_type (const table &data)
{
  return integer_type (data.entry_bits, data.is_signed);
}

void
append_entries (const table &data, std::vector<tree> &entries)
{
  tree type = entry_type (data);
  for (const std::uint64_t entry : data.entries)
    entries.push_back (constant_of (type, entry));
}

} // namespace

value_emitter::value_emitter (builder &code, tree index, const key_space &space,
                              tree text)
    : m_code (code), m_index (code.convert (
                         integer_type (space.bits, space.is_signed), index)),
      m_signed (space.is_signed), m_text (text)
{
}

void
value_emitter::join_tables (std::initializer_list<value> values)
{
  std::map<std::pair<unsigned, bool>, std::vector<std::shared_ptr<const table>>>
      by_type;
  for (const value &v : values)
    for_each_operation (v, [&] (const operation &op) {
      if (op.data && m_joined.try_emplace (op.data).second)
        by_type[{ op.data->entry_bits, op.data->is_signed }].push_back (
            op.data);
    });
  for (const auto &[kind, parts] : by_type)
    {
      std::vector<tree> entries;
      for (const auto &part : parts)
        append_entries (*part, entries);
      tree type = entry_type (*parts.front ());
      tree start = build_fold_addr_expr (constant_table (type, entries));
      std::size_t offset = 0;
      for (const auto &part : parts)
        {
          m_joined[part] = build2 (
              MEM_REF, build_array_type_nelts (type, part->entries.size ()),
              start, build_int_cstu (build_pointer_type (type), offset));
          offset += part->entries.size () * part->entry_bits / BITS_PER_UNIT;
        }
    }
}

tree
value_emitter::integer (const value &v, tree type)
{
  // The index in its own sign tells later passes the most.
  if (v->code == opcode::index)
    return m_code.convert (type, m_index);
  return m_code.convert (type, emit (v));
}

tree
value_emitter::emit (const value &v)
{
  if (v->code == opcode::constant)
    return constant_of (
        v->bits == 1 ? boolean_type_node : integer_type (v->bits), v->number);
  for (const auto &[op, known] : m_known)
    if (op == v)
      return known;
  tree result = compute (*v);
  m_known.emplace_back (v, result);
  return result;
}

condition
value_emitter::compare (const operation &op)
{
  const value &a = op.operands[0];
  const value &b = op.operands[1];
  if (op.code == opcode::bit_at)
    {
      tree word = emit (a);
      tree moved = m_code.operate (RSHIFT_EXPR, word, emit (b));
      return { NE_EXPR,
               m_code.operate (BIT_AND_EXPR, moved,
                               build_one_cst (TREE_TYPE (word))),
               build_zero_cst (TREE_TYPE (word)) };
    }
  const bool is_signed
      = op.code == opcode::at_most_signed
        || (op.code == opcode::equal && a->code == opcode::index && m_signed);
  tree type = integer_type (a->bits, is_signed);
  // From the range of a hash's keys GCC would learn to shorten its jump table,
  // which could then no longer be read ahead of the check.
  if (is_key_check (op) && current_architecture ().cpu.worst)
    m_known.emplace_back (b, load_integer (*b, false));
  tree left = integer (a, type);
  tree right = integer (b, type);
  const tree_code code = op.code == opcode::equal ? EQ_EXPR : LE_EXPR;
  if (a->code == opcode::constant)
    return { swap_tree_comparison (code), right, left };
  return { code, left, right };
}

condition
value_emitter::holds (const value &v)
{
  return v->operands[1] && v->operands[0]->bits > 1
             ? compare (*v)
             : condition{ NE_EXPR, emit (v), boolean_false_node };
}

tree
value_emitter::divide_exact (tree dividend, key divisor)
{
  tree type = TREE_TYPE (dividend);
  const unsigned turn = trailing_zeros (divisor);
  tree scaled
      = m_code.operate (MULT_EXPR, dividend,
                        constant_of (type, inverse_of_odd (divisor >> turn)));
  return m_code.operate (RROTATE_EXPR, scaled,
                         build_int_cst (integer_type_node, turn));
}

tree
value_emitter::element (tree array, const value &slot)
{
  return m_code.read (build4 (ARRAY_REF, TREE_TYPE (TREE_TYPE (array)), array,
                              emit (slot), NULL_TREE, NULL_TREE));
}

tree
value_emitter::load_integer (const operation &op, bool tells_range)
{
  std::vector<tree> entries;
  append_entries (*op.data, entries);
  const auto joined = m_joined.find (op.data);
  tree loaded = element (joined != m_joined.end ()
                             ? unshare_expr (joined->second)
                             : constant_table (entry_type (*op.data), entries),
                         op.operands[0]);
  // GCC knew as much of the constants, and may expand a copy or a division by
  // it.
  const auto [least, greatest]
      = std::minmax_element (entries.begin (), entries.end (), tree_int_cst_lt);
  if (tells_range)
    promise_range (loaded, wi::to_wide (*least), wi::to_wide (*greatest));
  return m_code.convert (integer_type (op.bits), loaded);
}

tree
value_emitter::compute (const operation &op)
{
  tree type = integer_type (op.bits);
  const value &a = op.operands[0];
  const value &b = op.operands[1];
  const auto both = [&] (tree_code code) {
    tree left = emit (a);
    return m_code.operate (code, left, emit (b));
  };
  switch (op.code)
    {
    case opcode::index:
      return m_code.convert (type, m_index);
    case opcode::resize:
      return m_code.convert (type, emit (a));
    case opcode::hidden:
      return m_code.hide (emit (a));
    case opcode::add:
      return both (PLUS_EXPR);
    case opcode::subtract:
      return both (MINUS_EXPR);
    case opcode::multiply:
      return both (MULT_EXPR);
    case opcode::bit_and:
      return both (BIT_AND_EXPR);
    case opcode::bit_or:
      return both (BIT_IOR_EXPR);
    case opcode::bit_xor:
      return both (BIT_XOR_EXPR);
    case opcode::shift_left:
      return both (LSHIFT_EXPR);
    case opcode::shift_right:
      return both (RSHIFT_EXPR);
    case opcode::minimum:
      return both (MIN_EXPR);
    case opcode::divide_exact:
      return divide_exact (emit (a), b->number);
    case opcode::clear_lowest_bit:
      return m_code.operate (
          BIT_AND_EXPR, emit (a),
          m_code.operate (MINUS_EXPR, emit (a), build_one_cst (type)));
    case opcode::trailing_zeros:
      return m_code.trailing_zeros (emit (a));
    case opcode::bit_at:
    case opcode::equal:
    case opcode::at_most:
    case opcode::at_most_signed:
      return m_code.test (compare (op));
    case opcode::select:
      {
        tree yes = emit (b);
        tree no = emit (op.operands[2]);
        return m_code.select (emit (a), yes, no);
      }
    case opcode::load:
      return load_integer (op, true);
    case opcode::fetch:
      return fetch (op);
    case opcode::constant:
      break;
    }
  gcc_unreachable ();
}

tree
value_emitter::fetch (const operation &op)
{
  tree start = m_text;
  if (op.operands[1])
    {
      tree zeros
          = address_of_bytes (std::string (zeros_before + zeros_after, 0));
      start = m_code.select (emit (op.operands[1]), m_text,
                             m_code.advance (zeros, size_int (zeros_before)));
    }
  return m_code.load (m_code.advance (start, emit (op.operands[0])),
                      op.bits / 8);
}

tree
value_emitter::address_at (const std::vector<tree> &addresses,
                           const value &slot)
{
  std::vector<tree> objects;
  std::vector<tree> addends;
  for (tree address : addresses)
    {
      poly_int64 addend = 0;
      objects.push_back (
          integer_zerop (address)
              ? address
              : build_fold_addr_expr (get_addr_base_and_unit_offset (
                  TREE_OPERAND (address, 0), &addend)));
      addends.push_back (build_int_cst (integer_type (32), addend));
    }
  tree offsets = offset_table (objects);
  tree type = integer_type (POINTER_SIZE);
  tree offset = m_code.convert (type, element (offsets, slot));
  TREE_ADDRESSABLE (offsets) = 1;
  tree address = m_code.operate (
      PLUS_EXPR, m_code.convert (type, build_fold_addr_expr (offsets)), offset);
  if (!std::all_of (addends.begin (), addends.end (), integer_zerop))
    address = m_code.operate (
        PLUS_EXPR, address,
        m_code.convert (
            type, element (constant_table (integer_type (32), addends), slot)));
  if (std::any_of (objects.begin (), objects.end (), integer_zerop))
    address = m_code.select (
        m_code.test ({ NE_EXPR, offset, build_int_cst (type, null_offset) }),
        address, build_zero_cst (type));
  // GCC would take it to point into the table, and reorder accesses through it.
  return m_code.hide (address);
}

tree
value_emitter::numbered (const value &v, tree type,
                         const std::vector<tree> &numbered)
{
  if (v->code == opcode::constant)
    return unshare_expr (numbered[static_cast<std::size_t> (v->number)]);
  std::vector<tree> entries;
  entries.reserve (v->data->entries.size ());
  for (const std::uint64_t number : v->data->entries)
    entries.push_back (numbered[number]);
  const value &slot = v->operands[0];
  if (!POINTER_TYPE_P (type) || !addresses_are_relative ())
    return element (constant_table (TYPE_MAIN_VARIANT (type), entries), slot);
  return m_code.convert (type, address_at (entries, slot));
}

} // namespace switchlower
