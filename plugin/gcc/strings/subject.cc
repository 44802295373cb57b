#include "gcc/strings/subject.h"

#include "gcc/analysis/trace.h"
#include "gcc/analysis/uses.h"

namespace switchlower::strings
{
namespace
{

bool
is_literal (tree argument)
{
  unsigned HOST_WIDE_INT size = 0;
  return POINTER_TYPE_P (TREE_TYPE (argument))
         && getbyterep (argument, &size) != nullptr;
}

// NAME as a constant displacement from something else, if it is one.
tree
as_displacement (tree name)
{
  gimple *sum = SSA_NAME_DEF_STMT (name);
  const bool is_one
      = is_gimple_assign (sum)
        && (gimple_assign_rhs_code (sum) == ADDR_EXPR
            || (gimple_assign_rhs_code (sum) == POINTER_PLUS_EXPR
                && TREE_CODE (gimple_assign_rhs2 (sum)) == INTEGER_CST));
  return is_one ? unshare_expr (gimple_assign_rhs_to_tree (sum)) : name;
}

aff_tree
terms_of (tree pointer)
{
  aff_tree terms;
  tree_to_aff_combination (with_names_replaced (pointer, as_displacement),
                           TREE_TYPE (pointer), &terms);
  return terms;
}

} // namespace

std::optional<comparer>
comparer_of (const gimple *statement)
{
  if (!gimple_call_builtin_p (statement, BUILT_IN_NORMAL))
    return std::nullopt;
  const built_in_function code
      = DECL_FUNCTION_CODE (gimple_call_fndecl (statement));
  if (code == BUILT_IN_MEMCMP || code == BUILT_IN_MEMCMP_EQ)
    return comparer::by_memcmp;
  if (code == BUILT_IN_STRCMP || code == BUILT_IN_STRNCMP)
    return code == BUILT_IN_STRCMP ? comparer::by_strcmp : comparer::by_strncmp;
  return std::nullopt;
}

tree
compared_with_literal (const gimple *statement)
{
  if (is_gimple_call (statement) && gimple_call_num_args (statement) >= 2
      && gimple_call_lhs (statement) != NULL_TREE)
    for (const unsigned side : { 1, 0 })
      if (is_literal (gimple_call_arg (statement, side)))
        return gimple_call_arg (statement, 1 - side);
  return NULL_TREE;
}

bool
is_literal_test (const gimple *statement)
{
  return comparer_of (statement)
         && compared_with_literal (statement) != NULL_TREE;
}

bool
can_skip (gimple *statement)
{
  return does_nothing (statement)
         || (only_computes (statement)
             && (is_gimple_assign (statement) || is_literal_test (statement)));
}

tree
loaded_address (const gimple *statement)
{
  if (!gimple_assign_load_p (statement) || gimple_has_volatile_ops (statement))
    return NULL_TREE;
  tree reference = gimple_assign_rhs1 (statement);
  tree type = TREE_TYPE (reference);
  if (TREE_CODE (type) != INTEGER_TYPE || !type_has_mode_precision_p (type)
      || !is_countable (type) || TREE_CODE (reference) == BIT_FIELD_REF
      || contains_bitfld_component_ref_p (reference)
      || reverse_storage_order_for_component_p (reference)
      || (TREE_CODE (reference) == MEM_REF
          && REF_REVERSE_STORAGE_ORDER (reference))
      || !ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (type)))
    return NULL_TREE;
  return build1 (ADDR_EXPR, ptr_type_node, reference);
}

std::optional<std::size_t>
distance (tree from, tree to)
{
  constexpr unsigned farthest = 1 << 30;
  aff_tree difference = terms_of (to);
  aff_tree start = terms_of (from);
  aff_combination_scale (&start, -1);
  aff_combination_add (&difference, &start);
  widest_int bytes;
  if (difference.n != 0 || difference.rest != NULL_TREE
      || !difference.offset.is_constant (&bytes) || wi::gtu_p (bytes, farthest))
    return std::nullopt;
  return bytes.to_uhwi ();
}

} // namespace switchlower::strings
