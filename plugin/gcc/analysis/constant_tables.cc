#include "gcc/analysis/constant_tables.h"

#include "gcc/support/keys.h"

namespace switchlower
{

bool
is_fixed_object (tree object)
{
  return TREE_CODE (object) == STRING_CST
         || (VAR_P (object) && is_global_var (object)
             && !DECL_THREAD_LOCAL_P (object)
             && (!DECL_WEAK (object) || DECL_COMDAT (object)));
}

tree
constant_tables::constant_at (tree object, whole offset, tree type)
{
  const auto [known, is_new]
      = m_constants.try_emplace ({ object, offset, type });
  if (!is_new)
    return known->second;
  const whole size = int_size_in_bytes (type);
  tree room = DECL_P (object) ? DECL_SIZE_UNIT (object)
                              : TYPE_SIZE_UNIT (TREE_TYPE (object));
  if (TREE_THIS_VOLATILE (object) || !tree_fits_shwi_p (room) || offset < 0
      || size <= 0 || offset + size > tree_to_shwi (room))
    return NULL_TREE;
  // A table with a section of its own may be patched after linking.
  if (const varpool_node *node
      = VAR_P (object) ? varpool_node::get (object) : nullptr;
      node != nullptr && node->get_section () != nullptr
      && !node->implicit_section)
    return NULL_TREE;
  tree found = fold_const_aggregate_ref (build2 (
      MEM_REF, type,
      build1 (ADDR_EXPR, build_pointer_type (TREE_TYPE (object)), object),
      constant_of (ptr_type_node, static_cast<key> (offset))));
  if (found == NULL_TREE)
    return NULL_TREE;
  STRIP_USELESS_TYPE_CONVERSION (found);
  if (is_gimple_min_invariant (found) && !TREE_OVERFLOW_P (found)
      && useless_type_conversion_p (type, TREE_TYPE (found)))
    known->second = found;
  reads_table = reads_table || known->second != NULL_TREE;
  return known->second;
}

} // namespace switchlower
