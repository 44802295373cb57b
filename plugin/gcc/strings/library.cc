// libstdc++'s comparisons are known by their mangled names, so any other
// library's are left alone.

#include "gcc/strings/library.h"

#include "gcc/analysis/uses.h"
#include "gcc/strings/subject.h"

namespace switchlower::strings
{
namespace
{

constexpr std::string_view string_compare
    = "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareEPKc";
constexpr std::string_view view_compare
    = "_ZNKSt17basic_string_viewIcSt11char_traitsIcEE7compareE";
constexpr std::string_view view_constructor
    = "_ZNSt17basic_string_viewIcSt11char_traitsIcEEC";
// What follows "_ZSteq" or "_ZStne".
constexpr std::string_view string_operator = "IcSt11char_traitsIcESaIcEEb";
constexpr std::string_view view_operator = "IcSt11char_traitsIcEEb";

// How far back the making of a temporary view is looked for.
constexpr int most_stores = 12;
// How far back a pointer into a table is followed.
constexpr int most_pointer_steps = 8;

std::string_view
callee_name (const gimple *statement)
{
  tree callee
      = is_gimple_call (statement) ? gimple_call_fndecl (statement) : NULL_TREE;
  return callee != NULL_TREE ? IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (callee))
                             : "";
}

tree
member (tree object, const char *name)
{
  if (object == NULL_TREE || TREE_CODE (TREE_TYPE (object)) != RECORD_TYPE)
    return NULL_TREE;
  for (tree field = TYPE_FIELDS (TREE_TYPE (object)); field != NULL_TREE;
       field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL && DECL_NAME (field) != NULL_TREE
        && id_equal (DECL_NAME (field), name))
      return build3 (COMPONENT_REF, TREE_TYPE (field), unshare_expr (object),
                     field, NULL_TREE);
  return NULL_TREE;
}

// The string or view that argument INDEX of CALL is or points to.
std::optional<string_parts>
object_argument (const gcall *call, unsigned index)
{
  tree argument = gimple_call_arg (call, index);
  tree parameter = TYPE_ARG_TYPES (TREE_TYPE (gimple_call_fndecl (call)));
  tree type = TREE_VALUE (chain_index (index, parameter));
  if (!POINTER_TYPE_P (type))
    return members_of (argument);
  // For -flto, GCC has by now emptied the types that parameters point to.  The
  // whole ones still give the layout, but the code may no longer mention them.
  tree whole = TYPE_CANONICAL (TREE_TYPE (type));
  const auto members = members_of (
      whole != NULL_TREE ? build2 (MEM_REF, whole, build_zero_cst (type),
                                   build_zero_cst (type))
                         : NULL_TREE);
  if (!members)
    return std::nullopt;
  const auto plain = [&] (tree reference, tree plain_type) {
    poly_int64 offset;
    get_addr_base_and_unit_offset (reference, &offset);
    return fold_build2 (
        MEM_REF, plain_type, unshare_expr (argument),
        build_int_cst (build_pointer_type (plain_type), offset));
  };
  return string_parts{ plain (members->data, ptr_type_node),
                       plain (members->size, size_type_node) };
}

std::optional<string_parts>
terminated_literal (tree pointer)
{
  const char *text = POINTER_TYPE_P (TREE_TYPE (pointer))
                             && is_gimple_min_invariant (pointer)
                         ? c_getstr (pointer)
                         : nullptr;
  if (text == nullptr)
    return std::nullopt;
  return string_parts{ pointer,
                       build_int_cstu (size_type_node, strlen (text)) };
}

// The literal that STATEMENT constructs the variable VIEW from.
std::optional<string_parts>
constructed_literal (const gimple *statement, tree view)
{
  if (!starts_with (callee_name (statement), view_constructor)
      || callee_name (statement).substr (view_constructor.size () + 1) != "EPKc"
      || TREE_CODE (gimple_call_arg (statement, 0)) != ADDR_EXPR
      || TREE_OPERAND (gimple_call_arg (statement, 0), 0) != view)
    return std::nullopt;
  return terminated_literal (gimple_call_arg (statement, 1));
}

// The constant that STORE puts exactly where REFERENCE is.
tree
stored_constant (gimple *store, tree reference)
{
  return gimple_assign_single_p (store)
                 && is_gimple_min_invariant (gimple_assign_rhs1 (store))
                 && useless_type_conversion_p (
                     TREE_TYPE (reference),
                     TREE_TYPE (gimple_assign_lhs (store)))
                 && stmt_kills_ref_p (store, reference)
             ? gimple_assign_rhs1 (store)
             : NULL_TREE;
}

// Fills in the literal if argument INDEX is one.
bool
find_literal (library_comparison &found, unsigned index)
{
  tree argument = gimple_call_arg (found.call, index);
  if (const auto literal = terminated_literal (argument);
      literal && !object_argument (found.call, index))
    {
      found.literal = *literal;
      return true;
    }
  const std::optional<string_parts> view = members_of (argument);
  if (!view || !VAR_P (argument))
    return false;

  string_parts values{ fold_const_aggregate_ref (view->data),
                       fold_const_aggregate_ref (view->size) };
  tree memory = gimple_vuse (found.call);
  for (int i = 0; i < most_stores && memory != NULL_TREE
                  && (values.data == NULL_TREE || values.size == NULL_TREE);
       ++i)
    {
      gimple *store = SSA_NAME_DEF_STMT (memory);
      if (!is_gimple_assign (store) && !is_gimple_call (store))
        return false;
      const bool untouched
          = values.data == NULL_TREE && values.size == NULL_TREE;
      if (const auto literal = constructed_literal (store, argument);
          literal && untouched)
        {
          values = *literal;
          found.constructor = store;
        }
      else if (tree data = stored_constant (store, view->data);
               data != NULL_TREE && values.data == NULL_TREE)
        values.data = data;
      else if (tree size = stored_constant (store, view->size);
               size != NULL_TREE && values.size == NULL_TREE)
        values.size = size;
      else if (stmt_may_clobber_ref_p (store, argument))
        return false;
      memory = gimple_vuse (store);
    }
  found.literal = values;
  return values.data != NULL_TREE && tree_fits_uhwi_p (values.size);
}

// Whether PLACE, which is a reference or a pointer, may lie in a constant.
bool
is_in_constant (tree place, int steps = most_pointer_steps)
{
  if (TREE_CODE (place) == ADDR_EXPR || REFERENCE_CLASS_P (place))
    return is_in_constant (TREE_OPERAND (place, 0), steps);
  if (TREE_CODE (place) != SSA_NAME || steps == 0)
    return VAR_P (place) && TREE_READONLY (place) && TREE_STATIC (place);
  gimple *source = SSA_NAME_DEF_STMT (place);
  if (auto *merge = dyn_cast<gphi *> (source))
    return is_in_constant (gimple_phi_arg_def (merge, 0), steps - 1)
           || is_in_constant (
               gimple_phi_arg_def (merge, gimple_phi_num_args (merge) - 1),
               steps - 1);
  return is_gimple_assign (source)
         && is_in_constant (gimple_assign_rhs1 (source), steps - 1);
}

// Fills in the literal if argument INDEX is a C string from a constant table.
// A view's data may be null, so memcmp could not take it for every row.
bool
find_row (library_comparison &found, unsigned index)
{
  tree row = gimple_call_arg (found.call, index);
  // By now GCC has made clones, which take other arguments or do only a part.
  if (callee_name (found.call).find ('.') != std::string_view::npos
      || TREE_CODE (row) != SSA_NAME || !POINTER_TYPE_P (TREE_TYPE (row))
      || object_argument (found.call, index)
      || starts_with (callee_name (found.call), view_compare)
      || !is_in_constant (row))
    return false;
  found.literal = { row, NULL_TREE };
  return true;
}

bool
is_test_for_zero (const gimple *user)
{
  const tree_code code = is_a<const gcond *> (user) || is_gimple_assign (user)
                             ? gimple_expr_code (user)
                             : ERROR_MARK;
  return (code == EQ_EXPR || code == NE_EXPR)
         && integer_zerop (gimple_op (user, is_gimple_assign (user) ? 2 : 1));
}

} // namespace

std::optional<string_parts>
members_of (tree object)
{
  string_parts parts{ member (object, "_M_str"), member (object, "_M_len") };
  if (parts.data == NULL_TREE)
    parts = { member (member (object, "_M_dataplus"), "_M_p"),
              member (object, "_M_string_length") };
  if (parts.data == NULL_TREE || parts.size == NULL_TREE)
    return std::nullopt;
  return parts;
}

std::optional<library_comparison>
as_library_comparison (gcall *call, bool with_row)
{
  if (gimple_call_num_args (call) != 2 || gimple_call_lhs (call) == NULL_TREE
      || TREE_CODE (gimple_call_lhs (call)) != SSA_NAME
      || stmt_ends_bb_p (call))
    return std::nullopt;

  const std::string_view name = callee_name (call);
  const bool is_equals = starts_with (name, "_ZSteq");
  const bool is_operator = is_equals || starts_with (name, "_ZStne");
  const std::string_view rest
      = name.substr (is_operator ? strlen ("_ZSteq") : 0);
  const std::vector<gimple *> users = users_of (gimple_call_lhs (call));
  if (is_operator
          ? !starts_with (rest, string_operator)
                && !starts_with (rest, view_operator)
          : (name != string_compare && !starts_with (name, view_compare))
                || !std::all_of (users.begin (), users.end (),
                                 is_test_for_zero))
    return std::nullopt;

  for (const unsigned side : { 0, 1 })
    if (const auto subject = object_argument (call, side))
      {
        library_comparison found{ call,     gimple_call_arg (call, side),
                                  *subject, {},
                                  nullptr,  is_equals };
        if ((with_row ? find_row : find_literal) (found, 1 - side))
          return found;
      }
  return std::nullopt;
}

} // namespace switchlower::strings
