#include "gcc/analysis/uses.h"

#include "gcc/support/walks.h"

namespace switchlower
{
namespace
{

// Calls VISIT on the statements that use NAME, and on those that use the
// results for which it says so.
void
walk_uses (tree name, const std::function<bool (gimple *)> &visit)
{
  std::vector<tree> names{ name };
  for (std::size_t i = 0; i < std::min (names.size (), longest_walk); ++i)
    {
      std::vector<tree> results;
      for (gimple *stmt : users_of (names[i]))
        if (visit (stmt))
          results.push_back (gimple_get_lhs (stmt));
      // The order of uses depends on debug statements; that of names does not.
      results.erase (std::remove_if (results.begin (), results.end (),
                                     [] (tree t) {
                                       return t == NULL_TREE
                                              || TREE_CODE (t) != SSA_NAME;
                                     }),
                     results.end ());
      std::sort (results.begin (), results.end (), [] (tree a, tree b) {
        return SSA_NAME_VERSION (a) < SSA_NAME_VERSION (b);
      });
      for (tree result : results)
        if (std::find (names.begin (), names.end (), result) == names.end ())
          names.push_back (result);
    }
}

// The pointers and positions from which the address of INDEX is worked out.
std::vector<tree>
cursors_of (tree index)
{
  std::vector<tree> names;
  const auto add_operands = [&] (gimple *stmt) {
    tree operand = NULL_TREE;
    ssa_op_iter operands;
    FOR_EACH_SSA_TREE_OPERAND (operand, stmt, operands, SSA_OP_USE)
      names.push_back (operand);
  };
  // The index may have been widened, offset or masked since.
  while (TREE_CODE (index) == SSA_NAME
         && is_gimple_assign (SSA_NAME_DEF_STMT (index)))
    if (gimple *source = SSA_NAME_DEF_STMT (index);
        gimple_assign_load_p (source))
      {
        add_operands (source);
        break;
      }
    else
      index = gimple_assign_rhs1 (source);
  constexpr std::size_t most = 8;
  for (std::size_t i = 0; i < std::min (names.size (), most); ++i)
    if (gimple *source = SSA_NAME_DEF_STMT (names[i]);
        is_gimple_assign (source) && !gimple_assign_load_p (source))
      add_operands (source);
  return names;
}

// A cursor in memory is loaded anew after each store that might change it.
bool
is_same_cursor (tree a, tree b)
{
  const auto place = [] (tree name) {
    const gimple *source = SSA_NAME_DEF_STMT (name);
    if (const auto *phi = dyn_cast<const gphi *> (source);
        phi != nullptr && TREE_CODE (gimple_phi_arg_def (phi, 0)) == SSA_NAME)
      source = SSA_NAME_DEF_STMT (gimple_phi_arg_def (phi, 0));
    return gimple_assign_load_p (source) ? gimple_assign_rhs1 (source)
                                         : NULL_TREE;
  };
  return a == b
         || (TREE_CODE (a) == SSA_NAME && place (a) != NULL_TREE
             && place (b) != NULL_TREE
             && operand_equal_p (place (a), place (b), 0));
}

} // namespace

bool
steps_cursor (tree name, tree index)
{
  const std::vector<tree> cursors = cursors_of (index);
  bool steps = false;
  const auto visit = [&] (gimple *stmt) {
    const tree_code code
        = is_gimple_assign (stmt) ? gimple_assign_rhs_code (stmt) : ERROR_MARK;
    if (code == POINTER_PLUS_EXPR || code == PLUS_EXPR || code == MINUS_EXPR)
      for (tree cursor : cursors)
        steps = steps || is_same_cursor (gimple_assign_rhs1 (stmt), cursor)
                || is_same_cursor (gimple_assign_rhs2 (stmt), cursor);
    return gimple_code (stmt) == GIMPLE_PHI || gimple_assign_cast_p (stmt)
           || code == PLUS_EXPR || code == MULT_EXPR || code == LSHIFT_EXPR;
  };
  if (!cursors.empty ())
    {
      visit (SSA_NAME_DEF_STMT (name));
      walk_uses (name, visit);
    }
  return steps;
}

tree
with_names_replaced (tree operand, std::function<tree (tree)> replacement)
{
  const auto replace = [] (tree *t, int *, void *data) {
    if (TREE_CODE (*t) == SSA_NAME)
      *t = (*static_cast<std::function<tree (tree)> *> (data)) (*t);
    return NULL_TREE;
  };
  operand = unshare_expr (operand);
  walk_tree (&operand, replace, &replacement, nullptr);
  return operand;
}

bool
starts_loop (const gimple *phi)
{
  return gimple_bb (phi)->loop_father->header == gimple_bb (phi);
}

bool
is_next_state (tree name)
{
  bool carried = false;
  bool switched = false;
  walk_uses (name, [&] (gimple *stmt) {
    const bool is_phi = gimple_code (stmt) == GIMPLE_PHI;
    carried = carried || (is_phi && starts_loop (stmt));
    switched = switched || gimple_code (stmt) == GIMPLE_SWITCH;
    return is_phi || gimple_assign_cast_p (stmt)
           || gimple_assign_ssa_name_copy_p (stmt);
  });
  return switched && (carried || starts_loop (SSA_NAME_DEF_STMT (name)));
}

bool
feeds (tree name, const gimple *branch)
{
  // The other arms' work would use up the walk.
  const auto in_other_arm = [&] (basic_block block) {
    return block != gimple_bb (SSA_NAME_DEF_STMT (name))
           && single_pred_p (block)
           && single_pred (block) == gimple_bb (branch);
  };
  bool reached = false;
  walk_uses (name, [&] (gimple *stmt) {
    reached = reached || stmt == branch;
    return gimple_code (stmt) == GIMPLE_PHI
           || (is_gimple_assign (stmt) && !in_other_arm (gimple_bb (stmt)));
  });
  return reached;
}

bool
comes_back_as (tree name, tree operand)
{
  bool reached = false;
  walk_uses (name, [&] (gimple *stmt) {
    reached = reached || gimple_get_lhs (stmt) == operand;
    return !reached && (is_a<gphi *> (stmt) || is_gimple_assign (stmt));
  });
  return reached;
}

bool
reaches_builtin (tree name)
{
  bool reached = false;
  walk_uses (name, [&] (gimple *stmt) {
    reached = reached || gimple_call_builtin_p (stmt, BUILT_IN_NORMAL);
    return gimple_code (stmt) == GIMPLE_PHI
           || (is_gimple_assign (stmt)
               && gimple_assign_rhs_code (stmt) == POINTER_PLUS_EXPR);
  });
  return reached;
}

bool
is_block_size (tree name)
{
  std::vector<tree> copies{ name };
  std::vector<tree> sizes;
  walk_uses (name, [&] (gimple *stmt) {
    for (const auto writer :
         { BUILT_IN_MEMCPY, BUILT_IN_MEMMOVE, BUILT_IN_MEMSET })
      if (gimple_call_builtin_p (stmt, writer))
        sizes.push_back (gimple_call_arg (stmt, 2));
    if (!gimple_assign_cast_p (stmt))
      return false;
    copies.push_back (gimple_assign_lhs (stmt));
    return true;
  });
  return std::find_first_of (sizes.begin (), sizes.end (), copies.begin (),
                             copies.end ())
         != sizes.end ();
}

} // namespace switchlower
