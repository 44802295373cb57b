// Spells out libstdc++'s comparisons of std::string and std::string_view with
// literals, which would be inlined only in part, and cloned out of recognition:
//
//   s == "abc"    becomes    s.size () == 3 && !memcmp (s.data (), "abc", 3)
//
// It knows them by their mangled names, and so leaves any other library's.

#include "core/cost/tuning.h"

#include "gcc/analysis/permissions.h"
#include "gcc/strings/pass.h"
#include "gcc/strings/subject.h"
#include "gcc/support/builder.h"
#include "gcc/support/records.h"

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
// Blocks that only end temporaries may lie between two comparisons.
constexpr int most_blocks_between = 2;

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

// References to a string's members, or constants.
struct string_parts
{
  tree data;
  tree size;
};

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

struct library_comparison
{
  gcall *call;
  // The argument that is not the literal, and its members.
  tree operand;
  string_parts subject;
  string_parts literal;
  // The call that makes a view of the literal, if that is not inlined.
  gimple *constructor;
  // What the call gives for equal strings; it gives the opposite otherwise.
  bool if_equal;
};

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

bool
is_test_for_zero (const gimple *user)
{
  const tree_code code = is_a<const gcond *> (user) || is_gimple_assign (user)
                             ? gimple_expr_code (user)
                             : ERROR_MARK;
  return (code == EQ_EXPR || code == NE_EXPR)
         && integer_zerop (gimple_op (user, is_gimple_assign (user) ? 2 : 1));
}

std::optional<library_comparison>
as_library_comparison (gcall *call)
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
        if (find_literal (found, 1 - side))
          return found;
      }
  return std::nullopt;
}

// The chance that the strings are equal, by the branch that follows.
profile_probability
chance_of_equal (const library_comparison &found)
{
  basic_block block = gimple_bb (found.call);
  const auto *test
      = dyn_cast<gcond *> (gsi_stmt (gsi_last_nondebug_bb (block)));
  if (test == nullptr || gimple_cond_lhs (test) != gimple_call_lhs (found.call))
    return profile_probability::even ();
  const bool holds = (gimple_cond_code (test) == NE_EXPR) == found.if_equal;
  return find_taken_edge (block,
                          constant_boolean_node (holds, boolean_type_node))
      ->probability;
}

void
remove_statement (gimple *statement)
{
  gimple_stmt_iterator at = gsi_for_stmt (statement);
  unlink_stmt_vdef (statement);
  gsi_remove (&at, true);
  if (tree memory = gimple_vdef (statement))
    release_ssa_name (memory);
}

// Two stores, which are dead if the comparison was the view's only use.
void
inline_constructor (gimple *constructor, const string_parts &literal)
{
  if (gimple_bb (constructor) == nullptr || stmt_ends_bb_p (constructor)
      || gimple_call_lhs (constructor) != NULL_TREE)
    return;
  const string_parts view
      = *members_of (TREE_OPERAND (gimple_call_arg (constructor, 0), 0));
  gimple_stmt_iterator at = gsi_for_stmt (constructor);
  for (const auto &[field, value] : { std::pair (view.data, literal.data),
                                      std::pair (view.size, literal.size) })
    gsi_insert_before (&at, gimple_build_assign (field, unshare_expr (value)),
                       GSI_SAME_STMT);
  remove_statement (constructor);
}

void
expand (const library_comparison &found)
{
  const profile_probability equal = chance_of_equal (found);
  // A measured chance is shared out; a guess or a hint has to stay legible.
  const profile_probability same_size
      = equal.reliable_p () ? equal + equal.invert ().apply_scale (1, 4)
                            : equal;
  const profile_probability same_bytes
      = equal.reliable_p () ? equal / same_size : equal;

  tree result = gimple_call_lhs (found.call);
  basic_block head = gimple_bb (found.call);
  edge onward = split_block (head, found.call);
  builder code (head, gimple_location (found.call));
  basic_block join = onward->dest;
  remove_edge (onward);
  reset_debug_uses (found.call);
  remove_statement (found.call);

  join->count = profile_count::zero ();
  const auto require = [&] (tree left, tree right, profile_probability chance) {
    basic_block next = code.new_block ();
    code.add (gimple_build_cond (EQ_EXPR, left, right, NULL_TREE, NULL_TREE));
    code.link (next, EDGE_TRUE_VALUE, chance);
    code.link (join, EDGE_FALSE_VALUE, chance.invert ());
    code.move_to (next);
  };
  tree data = code.compute (found.subject.data);
  require (code.compute (found.subject.size), found.literal.size, same_size);
  // An empty view's data may be null, which memcmp must not be given.
  if (!integer_zerop (found.literal.size))
    require (code.call (builtin_decl_explicit (BUILT_IN_MEMCMP),
                        { data, found.literal.data, found.literal.size }),
             integer_zero_node, same_bytes);
  basic_block same = code.jump (join)->src;

  reset_flow_sensitive_info (result);
  gphi *merge = create_phi_node (result, join);
  for (edge arriving : join->preds)
    add_phi_arg (merge,
                 build_int_cst (TREE_TYPE (result),
                                (arriving->src == same) == found.if_equal),
                 arriving, UNKNOWN_LOCATION);
  if (found.constructor != nullptr)
    inline_constructor (found.constructor, found.literal);
}

// Views are passed in temporaries, which say nothing about their source.
bool
may_share_subject (const library_comparison &a, const library_comparison &b)
{
  const auto object = [] (tree operand) {
    return TREE_CODE (operand) == ADDR_EXPR ? TREE_OPERAND (operand, 0)
                                            : operand;
  };
  // With -g, a variable may be its own origin.
  const auto is_copy = [] (tree view) {
    return VAR_P (view)
           && (DECL_ARTIFICIAL (view) || DECL_ORIGIN (view) != view);
  };
  return operand_equal_p (object (a.operand), object (b.operand), 0)
         || (is_copy (object (a.operand)) && is_copy (object (b.operand)));
}

// Whether LATER is the next test after EARLIER in one chain.
bool
follows (const library_comparison &later, const library_comparison &earlier)
{
  basic_block block = gimple_bb (later.call);
  for (int i = 0; i <= most_blocks_between && single_pred_p (block); ++i)
    if (block = single_pred (block); block == gimple_bb (earlier.call))
      return true;
  return false;
}

} // namespace

bool
may_use_library (function *fn)
{
  return gimple_in_ssa_p (fn) && lang_GNU_CXX () && optimize != 0
         && optimize_debug == 0;
}

void
spell_out_library (function *fn)
{
  const bool for_size = optimize_function_for_size_p (fn) != OPTIMIZE_SIZE_NO;
  const settings options
      = permissions (nullptr, { lowering::strings }, for_size).in_force ();
  if (!options.allows (lowering::strings) || options.clamps_loads
      || !options.data_tables)
    return;
  const bool is_forced = options.forces (lowering::strings);
  const bool only_chains = for_size && !is_forced;
  const std::size_t fewest = is_forced  ? tuning::fewest_literals
                             : for_size ? tuning::fewest_to_spell_out_for_size
                                        : tuning::fewest_to_spell_out;
  std::vector<std::vector<library_comparison>> runs;
  for (gcall *call : calls_in_order ())
    if (const auto found = as_library_comparison (call))
      {
        const auto run
            = std::find_if (runs.rbegin (), runs.rend (), [&] (auto &other) {
                return may_share_subject (*found, other.back ())
                       && (!only_chains || follows (*found, other.back ()));
              });
        (run != runs.rend () ? *run : runs.emplace_back ()).push_back (*found);
      }

  bool changed = false;
  for (const std::vector<library_comparison> &run : runs)
    if (run.size () >= fewest && !is_turned_off (run.front ().call))
      {
        record_lowered ("string-calls", source_site (run.front ().call),
                        { lowering::strings }, {});
        free_dominance_info (CDI_DOMINATORS);
        std::for_each (run.begin (), run.end (), expand);
        changed = true;
      }
  if (!changed)
    return;
  mark_virtual_operands_for_renaming (cfun);
  update_ssa (TODO_update_ssa_only_virtuals);
  cleanup_tree_cfg ();
  free_dominance_info (CDI_DOMINATORS);
  cgraph_edge::rebuild_edges ();
}

} // namespace switchlower::strings
