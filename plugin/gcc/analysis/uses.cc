#include "gcc/analysis/uses.h"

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
      imm_use_iterator uses;
      use_operand_p use = nullptr;
      std::vector<tree> results;
      FOR_EACH_IMM_USE_FAST (use, uses, names[i])
        if (gimple *stmt = USE_STMT (use);
            !is_gimple_debug (stmt) && visit (stmt))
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

} // namespace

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

} // namespace switchlower
