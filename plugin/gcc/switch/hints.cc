// GCC's estimate honours __builtin_expect on a switch, but takes the form with
// a probability to mean that the case is all but never taken.  This puts the
// stated probability on its edge.

#include "gcc/switch/hints.h"

#include "gcc/analysis/permissions.h"
#include "gcc/support/simple_pass.h"

namespace switchlower
{
namespace
{

const gcall *
hint_on (tree index)
{
  while (TREE_CODE (index) == SSA_NAME)
    {
      const gimple *source = SSA_NAME_DEF_STMT (index);
      if (gimple_call_builtin_p (source, BUILT_IN_EXPECT_WITH_PROBABILITY))
        return as_a<const gcall *> (source);
      if (!gimple_assign_cast_p (source))
        break;
      index = gimple_assign_rhs1 (source);
    }
  return nullptr;
}

bool
apply_hint (const gswitch *stmt)
{
  tree index = gimple_switch_index (stmt);
  const gcall *hint = hint_on (index);
  if (hint == nullptr || TREE_CODE (gimple_call_arg (hint, 1)) != INTEGER_CST
      || TREE_CODE (gimple_call_arg (hint, 2)) != REAL_CST
      || is_turned_off (stmt))
    return false;
  tree stated = gimple_call_arg (hint, 2);
  tree scaled
      = const_binop (MULT_EXPR, TREE_TYPE (stated), stated,
                     build_real_from_int_cst (TREE_TYPE (stated),
                                              size_int (REG_BR_PROB_BASE)));
  if (scaled == NULL_TREE)
    return false;
  const auto likely = profile_probability::from_reg_br_prob_base (
      static_cast<int> (std::clamp<HOST_WIDE_INT> (
          real_to_integer (TREE_REAL_CST_PTR (scaled)), 0, REG_BR_PROB_BASE)));

  const edge expected = find_taken_edge_switch_expr (
      stmt, fold_convert (TREE_TYPE (index), gimple_call_arg (hint, 1)));
  const profile_probability others = expected->probability.invert ();
  for (edge e : gimple_bb (stmt)->succs)
    e->probability
        = e == expected ? likely : e->probability / others * likely.invert ();
  return true;
}

} // namespace

bool
has_guessed_profile (function *fn)
{
  return profile_status_for_fn (fn) == PROFILE_GUESSED;
}

void
apply_hints (function *fn)
{
  bool changed = false;
  for (const gswitch *stmt : switches_in (fn))
    changed = apply_hint (stmt) || changed;
  if (changed)
    tidy_function (true);
}

} // namespace switchlower
