#include <numeric>

#include "gcc/loops/per_byte.h"

#include "gcc/loops/linear.h"

namespace switchlower::loops
{
namespace
{

wide_int
number_at (const per_byte &value, unsigned byte, tree type)
{
  return wi::uhwi (value.values[byte], TYPE_PRECISION (type));
}

// RULE gives the value for a byte, or nothing.
template <typename Rule>
per_byte
tabulate (const byte_set &bytes, const Rule &rule)
{
  per_byte result;
  for (unsigned byte = 0; byte < byte_values; ++byte)
    if (bytes[byte])
      if (const std::optional<std::uint64_t> value = rule (byte))
        {
          result.known.set (byte);
          result.values[byte] = *value;
        }
  return result;
}

// The one index of REFERENCE that is not a constant, and its array.
tree
variable_element (tree reference)
{
  tree found = NULL_TREE;
  for (; handled_component_p (reference);
       reference = TREE_OPERAND (reference, 0))
    if (TREE_CODE (reference) == ARRAY_REF
        && TREE_CODE (TREE_OPERAND (reference, 1)) == SSA_NAME)
      {
        if (found != NULL_TREE)
          return NULL_TREE;
        found = reference;
      }
  return found;
}

bool
is_within_array (tree element)
{
  tree index = TREE_OPERAND (element, 1);
  tree last = array_ref_up_bound (element);
  return last != NULL_TREE && TREE_CODE (last) == INTEGER_CST
         && integer_zerop (array_ref_low_bound (element))
         && tree_int_cst_sgn (index) >= 0 && tree_int_cst_le (index, last);
}

per_byte
read_table (tree original, const byte_set &bytes, const byte_reader &read)
{
  tree table = get_base_address (original);
  if (table == NULL_TREE || !(TREE_READONLY (table) || CONSTANT_CLASS_P (table))
      || variable_element (original) == NULL_TREE)
    return {};
  tree reference = unshare_expr (original);
  tree element = variable_element (reference);
  tree type = TREE_TYPE (TREE_OPERAND (element, 1));
  const per_byte *index = read (TREE_OPERAND (element, 1));
  if (index == nullptr)
    return {};
  return tabulate (bytes & index->known, [&] (unsigned byte) {
    TREE_OPERAND (element, 1)
        = wide_int_to_tree (type, number_at (*index, byte, type));
    tree entry = is_within_array (element)
                     ? fold_const_aggregate_ref (reference)
                     : NULL_TREE;
    return entry != NULL_TREE && TREE_CODE (entry) == INTEGER_CST
               ? std::optional (TREE_INT_CST_LOW (entry))
               : std::nullopt;
  });
}

// GCC's own record is lost where it has made a PHI of constants.
std::uint64_t
bits_of (tree number)
{
  const std::uint64_t recorded = get_nonzero_bits (number).to_uhwi ();
  auto *phi = TREE_CODE (number) == SSA_NAME
                  ? dyn_cast<gphi *> (SSA_NAME_DEF_STMT (number))
                  : nullptr;
  if (phi == nullptr)
    return recorded;
  std::uint64_t merged = 0;
  for (unsigned i = 0; i < gimple_phi_num_args (phi); ++i)
    merged |= get_nonzero_bits (gimple_phi_arg_def (phi, i)).to_uhwi ();
  return recorded & merged;
}

// VALUE & MASK is zero where they can have no bit in common, whatever MASK is.
per_byte
mask_out (const per_byte &value, tree mask, const byte_set &bytes)
{
  const std::uint64_t may_be_set = bits_of (mask);
  return tabulate (bytes & value.known, [&] (unsigned byte) {
    return (value.values[byte] & may_be_set) == 0
               ? std::optional<std::uint64_t> (0)
               : std::nullopt;
  });
}

per_byte
evaluate_unary (tree_code code, tree type, const per_byte &operand,
                const byte_set &bytes)
{
  const unsigned bits = TYPE_PRECISION (type);
  const bool is_signed = !TYPE_UNSIGNED (type);
  return tabulate (
      bytes & operand.known,
      [&] (unsigned byte) -> std::optional<std::uint64_t> {
        const std::uint64_t low = zext_hwi (operand.values[byte], bits);
        const std::uint64_t value
            = is_signed ? sext_hwi (static_cast<HOST_WIDE_INT> (low), bits)
                        : low;
        if (code == SSA_NAME || CONVERT_EXPR_CODE_P (code))
          return value;
        if (code == BIT_NOT_EXPR)
          return ~value;
        return code == NEGATE_EXPR ? std::optional (-value) : std::nullopt;
      });
}

per_byte
evaluate_binary (const gassign *stmt, const per_byte &left,
                 const per_byte &right, const byte_set &bytes)
{
  const tree_code code = gimple_assign_rhs_code (stmt);
  tree type = TREE_TYPE (gimple_assign_rhs1 (stmt));
  tree right_type = TREE_TYPE (gimple_assign_rhs2 (stmt));
  if (TYPE_PRECISION (type)
      != TYPE_PRECISION (TREE_TYPE (gimple_get_lhs (stmt))))
    return {};
  return tabulate (bytes & left.known & right.known, [&] (unsigned byte) {
    wide_int result;
    wi::overflow_type overflow = wi::OVF_NONE;
    return wide_int_binop (result, code, number_at (left, byte, type),
                           number_at (right, byte, right_type),
                           TYPE_SIGN (type), &overflow)
               ? std::optional (result.to_uhwi ())
               : std::nullopt;
  });
}

} // namespace

per_byte
per_byte::constant (std::uint64_t value)
{
  per_byte result{ ~byte_set () };
  result.values.fill (value);
  return result;
}

per_byte
per_byte::the_byte ()
{
  per_byte result{ ~byte_set () };
  std::iota (result.values.begin (), result.values.end (), 0);
  return result;
}

verdict
verdict::constant (bool holds)
{
  return { ~byte_set (), holds ? ~byte_set () : byte_set () };
}

per_byte
verdict::as_number () const
{
  return tabulate (known, [&] (unsigned byte) {
    return std::optional<std::uint64_t> (holds[byte]);
  });
}

bool
per_byte::is_the_byte (const byte_set &bytes) const
{
  for (unsigned byte = 0; byte < byte_values; ++byte)
    if (bytes[byte] && (!known[byte] || values[byte] % byte_values != byte))
      return false;
  return true;
}

verdict
compare (tree_code code, tree type, const per_byte &left, const per_byte &right,
         const byte_set &bytes)
{
  const bool if_less = code == LT_EXPR || code == LE_EXPR || code == NE_EXPR;
  const bool if_equal = code == LE_EXPR || code == GE_EXPR || code == EQ_EXPR;
  const bool if_greater = code == GT_EXPR || code == GE_EXPR || code == NE_EXPR;
  // Flipping the sign bit puts signed numbers in the order of unsigned ones.
  const unsigned unused = HOST_BITS_PER_WIDE_INT - TYPE_PRECISION (type);
  const std::uint64_t sign = TYPE_UNSIGNED (type) ? 0 : HOST_WIDE_INT_MIN;
  verdict outcome{ bytes & left.known & right.known, {} };
  for (unsigned byte = 0; byte < byte_values; ++byte)
    if (outcome.known[byte])
      {
        const std::uint64_t a = (left.values[byte] << unused) ^ sign;
        const std::uint64_t b = (right.values[byte] << unused) ^ sign;
        outcome.holds[byte] = a < b ? if_less : a == b ? if_equal : if_greater;
      }
  return outcome;
}

per_byte
evaluate (const gassign *stmt, const byte_set &bytes, const byte_reader &read)
{
  const tree_code code = gimple_assign_rhs_code (stmt);
  tree first = gimple_assign_rhs1 (stmt);
  tree second = gimple_assign_rhs2 (stmt);
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  if (!is_word (type))
    return {};
  if (gimple_assign_load_p (stmt))
    return read_table (first, bytes, read);
  if (gimple_assign_rhs3 (stmt) != NULL_TREE)
    return {};

  const per_byte *left = read (first);
  if (second == NULL_TREE)
    return left != nullptr
               ? evaluate_unary (code, TREE_TYPE (first), *left, bytes)
               : per_byte{};
  const per_byte *right = read (second);
  if (left != nullptr && right != nullptr)
    return evaluate_binary (stmt, *left, *right, bytes);
  if (code == BIT_AND_EXPR && (left != nullptr || right != nullptr))
    return left != nullptr ? mask_out (*left, second, bytes)
                           : mask_out (*right, first, bytes);
  return {};
}

std::vector<std::pair<edge, byte_set>>
divide (gswitch *stmt, const per_byte &index, const byte_set &bytes)
{
  tree type = TREE_TYPE (gimple_switch_index (stmt));
  std::map<int, byte_set> by_block;
  for (unsigned byte = 0; byte < byte_values; ++byte)
    if (bytes[byte] && index.known[byte])
      {
        tree label = find_case_label_for_value (
            stmt, wide_int_to_tree (type, number_at (index, byte, type)));
        by_block[label_to_block (cfun, CASE_LABEL (label))->index].set (byte);
      }
  std::vector<std::pair<edge, byte_set>> ways;
  ways.reserve (by_block.size ());
  for (const auto &[block, members] : by_block)
    ways.emplace_back (
        find_edge (gimple_bb (stmt), BASIC_BLOCK_FOR_FN (cfun, block)),
        members);
  std::stable_sort (ways.begin (), ways.end (),
                    [] (const auto &a, const auto &b) {
                      return a.second.count () > b.second.count ();
                    });
  return ways;
}

} // namespace switchlower::loops
