// The chain's blocks are not edited.  The new code goes around them,
//
//   if (true) { new code; jumps to the exits } else { chain }
//
// so that the SSA form can be repaired while both exist.  Cleaning up then
// removes all of the chain that no exit leads back into.

#include "gcc/support/bypass.h"

namespace switchlower
{
namespace
{

// Debug statements may use a name where nothing hands it over.
void
reset_distant_debug_uses (tree name)
{
  imm_use_iterator uses;
  gimple *user;
  FOR_EACH_IMM_USE_STMT (user, uses, name)
    if (gimple_debug_bind_p (user)
        && gimple_bb (user) != gimple_bb (SSA_NAME_DEF_STMT (name)))
      {
        gimple_debug_bind_reset_value (user);
        update_stmt (user);
      }
}

} // namespace

void
bypass (gimple *start, const std::vector<tree> &names, location_t location,
        const std::function<void (builder &)> &emit)
{
  free_dominance_info (CDI_DOMINATORS);
  gimple_stmt_iterator before = gsi_for_stmt (start);
  basic_block head = gsi_bb (before);
  gsi_prev (&before);
  edge into_chain = gsi_end_p (before) ? split_block_after_labels (head)
                                       : split_block (head, gsi_stmt (before));
  for (tree name : names)
    reset_distant_debug_uses (name);

  builder code (head, location);
  code.add (gimple_build_cond (NE_EXPR, boolean_true_node, boolean_false_node,
                               NULL_TREE, NULL_TREE));
  code.move_to (code.link (code.new_block (), EDGE_TRUE_VALUE,
                           profile_probability::always ())
                    ->dest);
  emit (code);
  into_chain->flags = EDGE_FALSE_VALUE;
  into_chain->probability = profile_probability::never ();
}

void
leave_by (builder &code, const chain_exit &exit)
{
  for (std::size_t i = 0; i < exit.live_names.size (); ++i)
    {
      gassign *copy
          = gimple_build_assign (NULL_TREE, code.compute (exit.live_values[i]));
      code.flush ();
      create_new_def_for (exit.live_names[i], copy, nullptr);
      gimple_stmt_iterator at = gsi_last_bb (code.current ());
      gsi_insert_after (&at, copy, GSI_NEW_STMT);
    }
  std::vector<tree> values;
  for (tree value : exit.phi_values)
    values.push_back (code.compute (value));

  edge leaving = code.leave (exit.original->dest);
  auto value = values.begin ();
  for (gphi_iterator at = gsi_start_phis (leaving->dest); !gsi_end_p (at);
       gsi_next (&at))
    add_phi_arg (
        at.phi (),
        virtual_operand_p (gimple_phi_result (at.phi ())) ? gimple_vop (cfun)
                                                          : *value++,
        leaving, gimple_phi_arg_location_from_edge (at.phi (), exit.original));
}

void
finish_bypasses ()
{
  loops_state_set (LOOPS_NEED_FIXUP);
  mark_virtual_operands_for_renaming (cfun);
  update_ssa (TODO_update_ssa);
  cleanup_tree_cfg ();
}

} // namespace switchlower
