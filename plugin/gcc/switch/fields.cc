#include "gcc/switch/fields.h"

namespace switchlower
{
namespace
{

// Whether a plain load or store of its type does the same as REFERENCE.
bool
is_plain_access (tree reference)
{
  tree type = TREE_TYPE (reference);
  return (INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type)
          || SCALAR_FLOAT_TYPE_P (type))
         && !TREE_THIS_VOLATILE (reference)
         && TREE_CODE (reference) != BIT_FIELD_REF
         && !contains_bitfld_component_ref_p (reference)
         && !reverse_storage_order_for_component_p (reference)
         && get_object_alignment (reference)
                >= TYPE_ALIGN (TYPE_MAIN_VARIANT (type));
}

// GCC has long since decided which variables a pointer may reach.
bool
can_be_pointed_to (tree object)
{
  return VAR_P (object) && is_global_var (object) && may_be_aliased (object)
         && !DECL_THREAD_LOCAL_P (object) && !DECL_HARD_REGISTER (object);
}

} // namespace

std::optional<field_access>
as_field (tree operand)
{
  const bool is_address = TREE_CODE (operand) == ADDR_EXPR;
  tree reference = is_address ? TREE_OPERAND (operand, 0) : operand;
  if (!(handled_component_p (reference) || TREE_CODE (reference) == MEM_REF)
      || !(is_address || is_plain_access (reference)))
    return {};
  // One call through the field that a key picks is as hard to predict as the
  // switch was, and is resolved later.
  if (FUNCTION_POINTER_TYPE_P (TREE_TYPE (operand)))
    return {};
  poly_int64 offset = 0;
  tree base = get_addr_base_and_unit_offset (reference, &offset);
  if (base == NULL_TREE
      || !ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (base))))
    return {};
  if (can_be_pointed_to (base))
    return field_access{ base, size_int (offset) };
  if (TREE_CODE (base) != MEM_REF || REF_REVERSE_STORAGE_ORDER (base))
    return {};
  tree pointer = TREE_OPERAND (base, 0);
  if (TREE_CODE (pointer) != SSA_NAME
      || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (pointer))
    return {};
  return field_access{
    pointer, size_int (offset + mem_ref_offset (base).force_shwi ())
  };
}

// Each arm has an access path of its own, so the shared access claims none and
// may alias anything.
tree
field_at (tree model, tree object, tree offset, basic_block block)
{
  tree type = TYPE_MAIN_VARIANT (TREE_TYPE (model));
  const bool is_address = TREE_CODE (model) == ADDR_EXPR;
  tree pointer = make_ssa_name (is_address ? type : build_pointer_type (type));
  gimple_stmt_iterator end = gsi_last_bb (block);
  gsi_insert_after (
      &end,
      gimple_build_assign (
          pointer, POINTER_PLUS_EXPR,
          DECL_P (object) ? build_fold_addr_expr (object) : object, offset),
      GSI_NEW_STMT);
  if (is_address)
    return pointer;
  tree any_bytes = build_pointer_type_for_mode (char_type_node, ptr_mode, true);
  tree reference = build2 (MEM_REF, type, pointer, build_zero_cst (any_bytes));
  suppress_warning (reference);
  return reference;
}

} // namespace switchlower
