#include "gcc/switch/unset.h"

#include "gcc/analysis/permissions.h"
#include "gcc/switch/candidate.h"

namespace switchlower
{
namespace
{

// Unlike `key_of', this also counts the switches that we have made.
tree
tested_in (basic_block block)
{
  auto *multiway = safe_dyn_cast<gswitch *> (last_statement (block));
  return multiway != nullptr ? key_behind (gimple_switch_index (multiway))
                             : key_of (block);
}

std::set<tree>
retested_keys ()
{
  std::map<tree, unsigned> tests;
  std::set<tree> switched;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun)
    if (tree key = tested_in (block))
      {
        ++tests[key];
        if (gimple *test = last_statement (block);
            is_a<gswitch *> (test) && !is_turned_off (test))
          switched.insert (key);
      }
  std::set<tree> keys;
  std::copy_if (switched.begin (), switched.end (),
                std::inserter (keys, keys.end ()),
                [&] (tree key) { return tests[key] > 1; });
  return keys;
}

} // namespace

void
excuse_guarded_variables ()
{
  const std::set<tree> keys
      = warn_maybe_uninitialized != 0 ? retested_keys () : std::set<tree>{};
  if (keys.empty ())
    return;
  calculate_dominance_info (CDI_DOMINATORS);
  basic_block join = nullptr;
  FOR_EACH_BB_FN (join, cfun)
    if (basic_block fork = get_immediate_dominator (CDI_DOMINATORS, join);
        fork != nullptr && keys.count (tested_in (fork)) != 0)
      for (gphi_iterator i = gsi_start_nonvirtual_phis (join); !gsi_end_p (i);
           gsi_next_nonvirtual_phi (&i))
        for (unsigned n = 0; n < gimple_phi_num_args (i.phi ()); ++n)
          if (tree given = gimple_phi_arg_def (i.phi (), n);
              TREE_CODE (given) == SSA_NAME && SSA_NAME_VAR (given) != NULL_TREE
              && (SSA_NAME_IS_DEFAULT_DEF (given)
                  || is_a<gphi *> (SSA_NAME_DEF_STMT (given))))
            suppress_warning (SSA_NAME_VAR (given), OPT_Wuninitialized);
}

} // namespace switchlower
