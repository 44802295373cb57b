#include "core/cost/tuning.h"

#include "gcc/loops/stop_tests.h"

#include "gcc/loops/guard.h"
#include "gcc/support/keys.h"

namespace switchlower::loops
{
namespace
{

// The test of the byte that ends BLOCK, or null.
gcond *
byte_test_of (basic_block block, const scanner &loop)
{
  auto *test = safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_nondebug_bb (block)));
  return loop.byte_tests.count (test) > 0
                 && is_word (TREE_TYPE (gimple_cond_lhs (test)))
             ? test
             : nullptr;
}

// Whether STMT is cheap, and defined whatever its operands are.
bool
may_always_run (const gimple *stmt)
{
  if (is_gimple_debug (stmt) || is_a<const gcond *> (stmt))
    return true;
  if (!is_gimple_assign (stmt) || gimple_vuse (stmt) != NULL_TREE
      || !is_word (TREE_TYPE (gimple_assign_rhs1 (stmt))))
    return false;
  const tree_code code = gimple_assign_rhs_code (stmt);
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  return INTEGRAL_TYPE_P (type)
         && (TREE_CODE_CLASS (code) == tcc_comparison
             || CONVERT_EXPR_CODE_P (code) || code == BIT_AND_EXPR
             || code == BIT_IOR_EXPR
             || (code == PLUS_EXPR && TYPE_OVERFLOW_WRAPS (type)));
}

bool
only_tests (basic_block block)
{
  if (!single_pred_p (block) || !gimple_seq_empty_p (phi_nodes (block)))
    return false;
  for (auto at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
    if (!may_always_run (gsi_stmt (at)))
      return false;
  return true;
}

// The edge by which E gets past empty blocks.
edge
arrival (edge e)
{
  while (single_pred_p (e->dest) && single_succ_p (e->dest)
         && empty_block_p (e->dest))
    e = single_succ_edge (e->dest);
  return e;
}

bool
arrive_alike (edge a, edge b)
{
  a = arrival (a);
  b = arrival (b);
  if (a->dest != b->dest)
    return false;
  for (gphi_iterator at = gsi_start_phis (a->dest); !gsi_end_p (at);
       gsi_next (&at))
    if (!operand_equal_for_phi_arg_p (PHI_ARG_DEF_FROM_EDGE (at.phi (), a),
                                      PHI_ARG_DEF_FROM_EDGE (at.phi (), b)))
      return false;
  return true;
}

edge
other_edge (edge e)
{
  return EDGE_SUCC (e->src, EDGE_SUCC (e->src, 0) == e ? 1 : 0);
}

bool
is_true_edge (edge e)
{
  return (e->flags & EDGE_TRUE_VALUE) != 0;
}

// Whether TEST takes its edge E.
tree
takes (gimple_seq &code, const gcond *test, edge e)
{
  const tree_code holds = gimple_cond_code (test);
  return gimple_build (
      &code, gimple_location (test),
      is_true_edge (e) ? holds : invert_tree_comparison (holds, false),
      boolean_type_node, gimple_cond_lhs (test), gimple_cond_rhs (test));
}

void
replace_test (gcond *test, gimple_seq code, tree_code holds, tree number)
{
  gimple_stmt_iterator at = gsi_for_stmt (test);
  gsi_insert_seq_before (&at, code, GSI_SAME_STMT);
  gimple_cond_set_condition (test, holds, number,
                             build_zero_cst (TREE_TYPE (number)));
  update_stmt (test);
}

// Leaves the work of FIRST to a test right after it that can go the same way.
bool
defer (gcond *first, const scanner &loop)
{
  for (edge onward : gimple_bb (first)->succs)
    if (gcond *second = byte_test_of (onward->dest, loop);
        second != nullptr && second != first && only_tests (onward->dest))
      for (edge late : onward->dest->succs)
        if (edge early = other_edge (onward); arrive_alike (early, late))
          {
            gimple_seq code = nullptr;
            tree leaves_early = takes (code, first, early);
            tree leaves_late = takes (code, second, late);
            tree leaves
                = gimple_build (&code, gimple_location (second), BIT_IOR_EXPR,
                                boolean_type_node, leaves_early, leaves_late);
            reset_flow_sensitive_info_in_bb (onward->dest);
            replace_test (second, code, is_true_edge (late) ? NE_EXPR : EQ_EXPR,
                          leaves);
            replace_test (first, nullptr,
                          is_true_edge (onward) ? EQ_EXPR : NE_EXPR,
                          boolean_false_node);
            other_edge (late)->probability *= onward->probability;
            late->probability = other_edge (late)->probability.invert ();
            onward->probability = profile_probability::always ();
            early->probability = profile_probability::never ();
            onward->dest->count = onward->src->count;
            return true;
          }
  return false;
}

// GCC makes a branch of each side of an OR or an AND, unless it is hidden.
void
keep_whole (gcond *test)
{
  tree flag = gimple_cond_lhs (test);
  const auto *joining = TREE_CODE (flag) == SSA_NAME
                            ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (flag))
                            : nullptr;
  const tree_code holds = gimple_cond_code (test);
  if (joining == nullptr || TREE_CODE (TREE_TYPE (flag)) != BOOLEAN_TYPE
      || (gimple_assign_rhs_code (joining) != BIT_IOR_EXPR
          && gimple_assign_rhs_code (joining) != BIT_AND_EXPR)
      || !integer_zerop (gimple_cond_rhs (test))
      || (holds != EQ_EXPR && holds != NE_EXPR))
    return;
  basic_block block = gimple_bb (test);
  gimple_stmt_iterator at = gsi_for_stmt (test);
  gsi_remove (&at, false);
  builder code (block, gimple_location (test));
  gimple_cond_set_lhs (
      test, code.hide (code.convert (integer_type (BITS_PER_UNIT), flag)));
  gimple_cond_set_rhs (test, build_zero_cst (integer_type (BITS_PER_UNIT)));
  code.add (test);
  code.flush ();
  update_stmt (test);
}

// A switch with two ways would have its range checked first, and stops lie on
// both sides of that check.
void
look_up_switch (gswitch *multiway)
{
  basic_block block = gimple_bb (multiway);
  if (EDGE_COUNT (block->succs) != 2
      || gimple_switch_num_labels (multiway)
             <= tuning::most_labels_left_to_switch)
    return;
  tree byte = gimple_switch_index (multiway);
  per_byte index = per_byte::the_byte ();
  if (TREE_CODE (byte) == SSA_NAME
      && gimple_assign_cast_p (SSA_NAME_DEF_STMT (byte)))
    {
      const auto *cast = as_a<gassign *> (SSA_NAME_DEF_STMT (byte));
      byte = gimple_assign_rhs1 (cast);
      if (!is_word (TREE_TYPE (byte)))
        return;
      index = evaluate (cast, index.known, [&] (tree) { return &index; });
    }
  if (TYPE_PRECISION (TREE_TYPE (byte)) != BITS_PER_UNIT || !index.known.all ())
    return;
  const auto [widest, bytes] = divide (multiway, index, index.known).front ();
  const location_t location = gimple_location (multiway);
  gimple_stmt_iterator at = gsi_for_stmt (multiway);
  gsi_remove (&at, true);
  builder code (block, location);
  const auto [holds, left, right] = is_among (
      code, bytes, code.convert (integer_type (BITS_PER_UNIT), byte));
  code.add (gimple_build_cond (holds, left, right, NULL_TREE, NULL_TREE));
  code.flush ();
  widest->flags |= EDGE_TRUE_VALUE;
  other_edge (widest)->flags |= EDGE_FALSE_VALUE;
}

} // namespace

void
join_stop_tests (const scanner &loop)
{
  std::vector<basic_block> blocks{ gimple_bb (loop.load) };
  for (basic_block block : loop.blocks)
    if (std::count (blocks.begin (), blocks.end (), block) == 0)
      blocks.push_back (block);
  for (basic_block block : blocks)
    if (gimple *last = gsi_stmt (gsi_last_nondebug_bb (block));
        loop.byte_tests.count (last) > 0 && is_a<gswitch *> (last))
      look_up_switch (as_a<gswitch *> (last));
    else if (gcond *test = byte_test_of (block, loop);
             test != nullptr && !defer (test, loop))
      keep_whole (test);
}

} // namespace switchlower::loops
