#include "gcc/analysis/unset.h"

#include "gcc/support/walks.h"

namespace switchlower
{
namespace
{

void
excuse (gphi *phi)
{
  for (const gimple *user : users_of (gimple_phi_result (phi)))
    if (gimple_bb (user) == gimple_bb (phi) && !is_a<const gphi *> (user))
      return;
  for (unsigned i = 0; i < gimple_phi_num_args (phi); ++i)
    if (tree given = gimple_phi_arg_def (phi, i);
        TREE_CODE (given) == SSA_NAME && SSA_NAME_VAR (given) != NULL_TREE
        && (SSA_NAME_IS_DEFAULT_DEF (given)
            || is_a<gphi *> (SSA_NAME_DEF_STMT (given))))
      suppress_warning (SSA_NAME_VAR (given), OPT_Wuninitialized);
}

} // namespace

void
excuse_unset_variables (
    const std::function<bool (basic_block, basic_block)> &is_rewritten)
{
  if (warn_maybe_uninitialized == 0)
    return;
  calculate_dominance_info (CDI_DOMINATORS);
  basic_block join = nullptr;
  FOR_EACH_BB_FN (join, cfun)
    if (basic_block fork = get_immediate_dominator (CDI_DOMINATORS, join);
        fork != nullptr && !single_pred_p (join) && is_rewritten (fork, join))
      for (gphi_iterator i = gsi_start_nonvirtual_phis (join); !gsi_end_p (i);
           gsi_next_nonvirtual_phi (&i))
        excuse (i.phi ());
}

} // namespace switchlower
