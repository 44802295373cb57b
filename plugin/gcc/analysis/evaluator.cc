#include "core/cost/tuning.h"

#include "gcc/analysis/evaluator.h"

#include "gcc/support/keys.h"
#include "gcc/support/tables.h"

namespace switchlower
{
namespace
{

using kind = held::kind;

whole
wrapped (whole number, unsigned bits, bool is_signed)
{
  const auto pattern = static_cast<key> (number);
  return static_cast<whole> (is_signed ? sign_extend (pattern, bits, 128)
                                       : pattern & low_bits (bits));
}

tree
tree_of (whole number, tree type)
{
  return constant_of (type, static_cast<key> (number));
}

bool
is_number (const held &value)
{
  return value.is == kind::constant || value.is == kind::rising;
}

bool
holds (tree_code code, whole left, whole right)
{
  return left < right   ? code == LT_EXPR || code == LE_EXPR || code == NE_EXPR
         : left > right ? code == GT_EXPR || code == GE_EXPR || code == NE_EXPR
                        : code == LE_EXPR || code == GE_EXPR || code == EQ_EXPR;
}

whole
value_of (tree constant)
{
  return static_cast<whole> (pattern_of (constant, 128));
}

} // namespace

bool
is_countable (tree type)
{
  return (INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type))
         && TYPE_PRECISION (type) <= 64 && !is_bit_precise (type);
}

whole
greatest (tree type)
{
  return (whole{ 1 } << (TYPE_PRECISION (type)
                         - (TYPE_UNSIGNED (type) ? 0 : 1)))
         - 1;
}

bool
only_computes (gimple *stmt)
{
  tree result = gimple_get_lhs (stmt);
  return !is_a<gphi *> (stmt) && result != NULL_TREE
         && TREE_CODE (result) == SSA_NAME && gimple_vdef (stmt) == NULL_TREE
         && !gimple_has_side_effects (stmt) && !stmt_could_throw_p (cfun, stmt)
         && !(is_gimple_assign (stmt)
              && gimple_could_trap_p_1 (stmt, false, false));
}

tree
evaluator::expression (const held &value, tree type) const
{
  const auto plus = [&] (tree term, whole addend) {
    tree plain = integer_type (TYPE_PRECISION (type));
    return build1 (NOP_EXPR, type,
                   build2 (PLUS_EXPR, plain, fold_convert (plain, term),
                           tree_of (addend, plain)));
  };
  switch (value.is)
    {
    case kind::constant:
      return tree_of (value.number, type);
    case kind::rising:
      return value.number == low ? fold_convert (type, m_key)
                                 : plus (m_key, value.number - low);
    case kind::address:
      if (!POINTER_TYPE_P (type))
        return plus (build_fold_addr_expr (value.base), value.number);
      return value.number < 0 ? NULL_TREE
                              : build_invariant_address (
                                  type, value.base,
                                  static_cast<HOST_WIDE_INT> (value.number));
    case kind::opaque:
      return TREE_CODE (value.base) == SSA_NAME
                     && SSA_NAME_OCCURS_IN_ABNORMAL_PHI (value.base)
                 ? NULL_TREE
                 : value.base;
    case kind::nonzero:
      break;
    }
  return NULL_TREE;
}

held
evaluator::peek (tree operand) const
{
  if (TREE_CODE (operand) == INTEGER_CST && is_countable (TREE_TYPE (operand)))
    return { kind::constant, value_of (operand) };
  const auto found = m_values.find (operand);
  return found != m_values.end () ? found->second
                                  : held{ kind::opaque, 0, operand };
}

held
evaluator::evaluate (tree operand)
{
  const held value = peek (operand);
  if (value.is != kind::opaque || !may_follow ())
    return value;
  if (value.base == m_key)
    return { kind::rising, low };
  result found;
  ++m_depth;
  if (TREE_CODE (value.base) == ADDR_EXPR)
    found = locate (TREE_OPERAND (value.base, 0));
  else if (TREE_CODE (value.base) == SSA_NAME)
    if (gimple *stmt = SSA_NAME_DEF_STMT (value.base); only_computes (stmt))
      if (found = work_out (stmt); found && found->is == kind::opaque)
        found = evaluate (found->base);
  --m_depth;
  return found.value_or (value);
}

bool
evaluator::may_follow ()
{
  return m_depth < tuning::deepest_definition;
}

evaluator::result
evaluator::work_out (gimple *stmt)
{
  return is_gimple_assign (stmt) ? assign (as_a<gassign *> (stmt)) : result{};
}

void
evaluator::keep_keys (whole beyond_first)
{
  high = std::min (high, low + beyond_first);
}

// A rising value never wraps within the run.
evaluator::result
evaluator::in_type (held value, tree type)
{
  if (!is_countable (type))
    return {};
  if (value.is == kind::address)
    {
      value.number = wrapped (value.number, POINTER_SIZE, true);
      return TYPE_PRECISION (type) == POINTER_SIZE ? value : result{};
    }
  value.number
      = wrapped (value.number, TYPE_PRECISION (type), !TYPE_UNSIGNED (type));
  if (value.is != kind::rising)
    return value;
  if (POINTER_TYPE_P (type) || TREE_CODE (type) == BOOLEAN_TYPE)
    return pinned (value);
  keep_keys (greatest (type) - value.number);
  return value;
}

// What an arm computes from the key would give each key an arm of its own.
evaluator::result
evaluator::pinned (const held &value)
{
  if (value.is == kind::constant)
    return value;
  if (value.is != kind::rising || m_in_arm
      || high - low >= tuning::most_keys_tried)
    return {};
  keep_keys (0);
  return held{ kind::constant, value.number };
}

std::optional<whole>
evaluator::pin (tree operand)
{
  const result value = pinned (evaluate (operand));
  return value ? std::optional (value->number) : std::nullopt;
}

evaluator::result
evaluator::assign (const gassign *stmt)
{
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  tree first = gimple_assign_rhs1 (stmt);
  const tree_code code = gimple_assign_rhs_code (stmt);
  if (gimple_assign_single_p (stmt))
    return is_gimple_val (first) ? peek (first)
           : code == ADDR_EXPR   ? locate (TREE_OPERAND (first, 0))
                                 : load (first);
  if (!is_countable (type))
    return {};
  if (CONVERT_EXPR_CODE_P (code))
    return convert (type, first);
  if (code == COND_EXPR)
    {
      const std::optional<bool> outcome
          = COMPARISON_CLASS_P (first)
                ? compare (TREE_CODE (first), TREE_OPERAND (first, 0),
                           TREE_OPERAND (first, 1))
                : compare (NE_EXPR, first, build_zero_cst (TREE_TYPE (first)));
      return outcome ? peek (gimple_op (stmt, *outcome ? 2 : 3)) : result{};
    }
  if (gimple_assign_rhs_class (stmt) == GIMPLE_TERNARY_RHS)
    return {};
  return operate (code, type, first, gimple_assign_rhs2 (stmt));
}

evaluator::result
evaluator::convert (tree type, tree operand)
{
  const held value = evaluate (operand);
  // How a pointer is widened depends on the target.
  if (POINTER_TYPE_P (TREE_TYPE (operand))
      && TYPE_PRECISION (type) != TYPE_PRECISION (TREE_TYPE (operand)))
    return {};
  return is_number (value) || value.is == kind::address ? in_type (value, type)
                                                        : result{};
}

// RIGHT is null for a unary operation.
evaluator::result
evaluator::operate (tree_code code, tree type, tree left, tree right)
{
  if (TREE_CODE_CLASS (code) == tcc_comparison)
    {
      const std::optional<bool> outcome = compare (code, left, right);
      return outcome ? in_type ({ kind::constant, *outcome ? 1 : 0 }, type)
                     : result{};
    }
  if (code == MIN_EXPR || code == MAX_EXPR)
    {
      const std::optional<bool> is_less = compare (LT_EXPR, left, right);
      return is_less ? peek (*is_less == (code == MIN_EXPR) ? left : right)
                     : result{};
    }
  const bool subtracts = code == MINUS_EXPR || code == POINTER_DIFF_EXPR;
  if (subtracts || code == PLUS_EXPR || code == POINTER_PLUS_EXPR)
    {
      const held first = evaluate (left);
      if (const result sum
          = add (type, first, evaluate (right), subtracts ? -1 : 1))
        return sum;
    }

  const std::optional<whole> first = pin (left);
  const std::optional<whole> second = right != NULL_TREE ? pin (right) : 0;
  if (!first || !second)
    return {};
  tree operand = tree_of (*first, TREE_TYPE (left));
  tree folded = right == NULL_TREE
                    ? fold_unary (code, type, operand)
                    : fold_binary (code, type, operand,
                                   tree_of (*second, TREE_TYPE (right)));
  if (folded == NULL_TREE || TREE_CODE (folded) != INTEGER_CST)
    return {};
  return in_type ({ kind::constant, value_of (folded) }, type);
}

evaluator::result
evaluator::add (tree type, const held &left, const held &right, int sign)
{
  const whole sum = left.number + sign * right.number;
  const auto moves = [] (const held &value) {
    return is_number (value) || value.is == kind::address;
  };
  if (!moves (left) || !moves (right))
    return {};
  if (right.is == kind::constant)
    return in_type ({ left.is, sum, left.base }, type);
  if (left.is == kind::constant && sign > 0)
    return in_type ({ right.is, sum, right.base }, type);
  if (left.is == right.is && left.base == right.base && sign < 0)
    return in_type ({ kind::constant, sum }, type);
  return {};
}

std::optional<bool>
evaluator::compare (tree_code code, tree left, tree right)
{
  if (!is_countable (TREE_TYPE (left)))
    return {};
  held a = evaluate (left);
  held b = evaluate (right);
  if (a.is == kind::constant)
    {
      std::swap (a, b);
      code = swap_tree_comparison (code);
    }
  const bool is_equality = code == EQ_EXPR || code == NE_EXPR;
  if (a.is == kind::rising && b.is == kind::constant)
    {
      const whole distance = b.number - a.number;
      if (distance > 0 && code != LE_EXPR && code != GT_EXPR)
        keep_keys (distance - 1);
      else if (distance >= 0 && code != LT_EXPR && code != GE_EXPR)
        keep_keys (distance);
      return holds (code, a.number, b.number);
    }
  if (is_number (a) && a.is == b.is)
    return holds (code, a.number, b.number);
  if (a.is == kind::address && b.is == kind::address && a.base == b.base
      && (is_equality || POINTER_TYPE_P (TREE_TYPE (left))))
    return holds (code, a.number, b.number);
  const bool is_nonzero
      = a.is == kind::nonzero
        || (a.is == kind::address && a.number >= 0
            && (TREE_CODE (a.base) == STRING_CST
                || flag_delete_null_pointer_checks != 0))
        || (a.is == kind::opaque && TREE_CODE (a.base) == ADDR_EXPR
            && tree_expr_nonzero_p (a.base));
  if (is_nonzero && is_equality && b.is == kind::constant && b.number == 0)
    return code == NE_EXPR;
  return {};
}

std::optional<unsigned>
evaluator::label_taken (const gswitch *multiway)
{
  const held index = evaluate (gimple_switch_index (multiway));
  if (!is_number (index))
    return {};
  for (unsigned i = 1; i < gimple_switch_num_labels (multiway); ++i)
    {
      tree label = gimple_switch_label (multiway, i);
      const whole first = value_of (CASE_LOW (label));
      const whole final = CASE_HIGH (label) != NULL_TREE
                              ? value_of (CASE_HIGH (label))
                              : first;
      if (final < index.number)
        continue;
      const bool is_hit = first <= index.number;
      if (index.is == kind::rising)
        keep_keys ((is_hit ? final : first - 1) - index.number);
      return is_hit ? i : 0;
    }
  return 0;
}

evaluator::result
evaluator::locate (tree reference)
{
  if (is_fixed_object (reference))
    return held{ kind::address, 0, reference };
  whole offset = 0;
  // A key that picks an entry is a lookup already.
  const auto add_term = [&] (tree index, tree scale) {
    if (index == NULL_TREE)
      return true;
    const held times = evaluate (index);
    if (times.is != kind::constant
        || (scale != NULL_TREE && !tree_fits_shwi_p (scale)))
      return false;
    offset += wrapped (times.number, POINTER_SIZE, true)
              * (scale != NULL_TREE ? tree_to_shwi (scale) : 1);
    return true;
  };

  const tree_code code = TREE_CODE (reference);
  bool is_known = false;
  if (code == COMPONENT_REF)
    {
      tree field = TREE_OPERAND (reference, 1);
      is_known = !DECL_BIT_FIELD (field)
                 && add_term (byte_position (field), NULL_TREE);
    }
  else if (code == ARRAY_REF)
    is_known = integer_zerop (array_ref_low_bound (reference))
               && add_term (TREE_OPERAND (reference, 1),
                            array_ref_element_size (reference));
  else if (code == MEM_REF)
    is_known = add_term (TREE_OPERAND (reference, 1), NULL_TREE);
  else if (code == TARGET_MEM_REF)
    is_known = add_term (TMR_OFFSET (reference), NULL_TREE)
               && add_term (TMR_INDEX (reference), TMR_STEP (reference))
               && add_term (TMR_INDEX2 (reference), NULL_TREE);
  if (!is_known)
    return {};
  tree inner = TREE_OPERAND (reference, 0);
  result place
      = handled_component_p (reference) ? locate (inner) : evaluate (inner);
  if (!place || place->is != kind::address)
    return {};
  place->number += offset;
  return in_type (*place, ptr_type_node);
}

evaluator::result
evaluator::load (tree reference)
{
  if (!REFERENCE_CLASS_P (reference)
      || reverse_storage_order_for_component_p (reference)
      || (TREE_CODE (reference) == MEM_REF
          && REF_REVERSE_STORAGE_ORDER (reference)))
    return {};
  const result place = locate (reference);
  tree found = place ? m_tables.constant_at (place->base, place->number,
                                             TREE_TYPE (reference))
                     : NULL_TREE;
  // An address that no table of ours can hold is best left in the source's.
  if (found == NULL_TREE
      || (m_in_arm && TREE_CODE (found) == ADDR_EXPR
          && !address_fits_table (found, true)))
    return {};
  return peek (found);
}

} // namespace switchlower
