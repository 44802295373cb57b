// Recognises comparisons with literals, and the loads that GCC folds them to.

#include "core/cost/tuning.h"

#include "gcc/strings/subject.h"

namespace switchlower::strings
{
namespace
{

// Keeps sums of offsets from overflowing.
constexpr HOST_WIDE_INT largest_offset = 1 << 30;

std::optional<address>
displaced (tree pointer, const poly_offset_int &distance)
{
  offset_int bytes;
  if (!distance.is_constant (&bytes)
      || wi::gtu_p (wi::abs (bytes), largest_offset))
    return std::nullopt;
  const address start = decompose (pointer);
  return address{ start.base, start.offset + bytes.to_shwi () };
}

std::optional<address>
address_of (tree reference)
{
  poly_int64 offset;
  tree object = get_addr_base_and_unit_offset (reference, &offset);
  if (object == NULL_TREE || !offset.is_constant ())
    return std::nullopt;
  if (DECL_P (object))
    return address{ build1 (ADDR_EXPR, build_pointer_type (TREE_TYPE (object)),
                            object),
                    offset.to_constant () };
  if (TREE_CODE (object) == MEM_REF)
    return displaced (TREE_OPERAND (object, 0),
                      mem_ref_offset (object) + offset);
  return std::nullopt;
}

} // namespace

std::optional<std::string_view>
literal_call::wanted (std::uint64_t limit) const
{
  if (const std::size_t nul = literal.find ('\0');
      by != comparer::by_memcmp && nul != std::string_view::npos)
    limit = std::min<std::uint64_t> (limit, nul + 1);
  if (limit > std::min (literal.size (), tuning::longest_literal))
    return std::nullopt;
  return literal.substr (0, limit);
}

std::optional<comparer>
comparer_of (const gimple *statement)
{
  if (!gimple_call_builtin_p (statement, BUILT_IN_NORMAL))
    return std::nullopt;
  const built_in_function code
      = DECL_FUNCTION_CODE (gimple_call_fndecl (statement));
  if (code != BUILT_IN_STRCMP && code != BUILT_IN_STRNCMP
      && code != BUILT_IN_MEMCMP && code != BUILT_IN_MEMCMP_EQ)
    return std::nullopt;
  return code == BUILT_IN_STRCMP    ? comparer::by_strcmp
         : code == BUILT_IN_STRNCMP ? comparer::by_strncmp
                                    : comparer::by_memcmp;
}

std::optional<literal_call>
as_literal_call (const gimple *statement)
{
  const std::optional<comparer> by = comparer_of (statement);
  if (!by)
    return std::nullopt;
  for (const unsigned side : { 1, 0 })
    {
      unsigned HOST_WIDE_INT size = 0;
      if (const char *bytes
          = getbyterep (gimple_call_arg (statement, side), &size))
        return literal_call{ gimple_call_arg (statement, 1 - side),
                             { bytes, size },
                             by == comparer::by_strcmp
                                 ? NULL_TREE
                                 : gimple_call_arg (statement, 2),
                             *by };
    }
  return std::nullopt;
}

bool
compares_with_literal (const gcall *call)
{
  const auto is_literal = [call] (unsigned side) {
    tree argument = gimple_call_arg (call, side);
    return POINTER_TYPE_P (TREE_TYPE (argument))
           && c_getstr (argument) != nullptr;
  };
  tree callee = gimple_call_fndecl (call);
  return as_literal_call (call)
         || (callee != NULL_TREE && DECL_NAME (callee) != NULL_TREE
             && gimple_call_num_args (call) >= 2
             && gimple_call_lhs (call) != NULL_TREE
             && (is_literal (0) || is_literal (1)));
}

address
decompose (tree pointer)
{
  std::optional<address> parts;
  if (TREE_CODE (pointer) == ADDR_EXPR)
    parts = address_of (TREE_OPERAND (pointer, 0));
  else if (TREE_CODE (pointer) == SSA_NAME)
    if (const auto *sum = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (pointer)))
      {
        tree first = gimple_assign_rhs1 (sum);
        if (gimple_assign_rhs_code (sum) == ADDR_EXPR)
          parts = address_of (TREE_OPERAND (first, 0));
        else if (gimple_assign_rhs_code (sum) == POINTER_PLUS_EXPR
                 && TREE_CODE (gimple_assign_rhs2 (sum)) == INTEGER_CST)
          parts = displaced (
              first, offset_int::from (wi::to_wide (gimple_assign_rhs2 (sum)),
                                       SIGNED));
      }
  return parts.value_or (address{ pointer, 0 });
}

std::optional<address>
as_integer_load (const gimple *statement)
{
  if (!gimple_assign_load_p (statement) || gimple_has_volatile_ops (statement))
    return std::nullopt;
  tree reference = gimple_assign_rhs1 (statement);
  tree type = TREE_TYPE (reference);
  if (TREE_CODE (type) != INTEGER_TYPE || !type_has_mode_precision_p (type)
      || TREE_CODE (reference) == BIT_FIELD_REF
      || contains_bitfld_component_ref_p (reference)
      || reverse_storage_order_for_component_p (reference)
      || (TREE_CODE (reference) == MEM_REF
          && REF_REVERSE_STORAGE_ORDER (reference))
      || !ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (type)))
    return std::nullopt;
  return address_of (reference);
}

} // namespace switchlower::strings
