//   for (...)                      if (mode == 0) for (...) a ();
//     switch (mode) {              else if (mode == 1) for (...) b ();
//     case 0: a (); break;         else for (...) c ();
//     case 1: b (); break;
//     default: c (); }
//
// This comes before GCC's loop passes, which can then tune and vectorise each
// copy for its own arm.

#include "core/cost/tuning.h"

#include "gcc/analysis/loop.h"
#include "gcc/analysis/permissions.h"
#include "gcc/loops/unswitch.h"
#include "gcc/support/marks.h"
#include "gcc/support/records.h"
#include "gcc/support/simple_pass.h"

namespace switchlower
{
namespace
{

// The instructions that every copy of the loop has, whichever arm it serves, or
// nothing if the loop can be left before STMT has run.  The index of a switch
// that is never reached need not have a value.
std::optional<unsigned>
shared_size (const gswitch *stmt)
{
  basic_block head = gimple_bb (stmt);
  const class loop *around = head->loop_father;
  const auto_vec<edge> exits = get_loop_exit_edges (around);
  if (!dominated_by_p (CDI_DOMINATORS, around->latch, head)
      || std::any_of (exits.begin (), exits.end (), [&] (edge exit) {
           return !dominated_by_p (CDI_DOMINATORS, exit->src, head);
         }))
    return {};
  unsigned size = 0;
  const std::unique_ptr<basic_block[], decltype (&free)> body (
      get_loop_body (around), free);
  for (unsigned i = 0; i < around->num_nodes; ++i)
    if (!single_pred_p (body[i]) || single_pred (body[i]) != head)
      for (auto at = gsi_start_bb (body[i]); !gsi_end_p (at); gsi_next (&at))
        if (gsi_stmt (at) != stmt)
          size += estimate_num_insns (gsi_stmt (at), &eni_size_weights);
  return size;
}

bool
is_worth_unswitching (const gswitch *stmt)
{
  basic_block head = gimple_bb (stmt);
  class loop *around = head->loop_father;
  tree index = gimple_switch_index (stmt);
  const unsigned arms = EDGE_COUNT (head->succs);
  if (!is_invariant (index, head) || is_planned (stmt)
      || around->inner != nullptr || arms < 2
      || arms > tuning::most_unswitched_arms
      || gimple_switch_num_labels (stmt) > tuning::most_unswitched_labels
      || around->num_nodes > tuning::most_unswitched_growth
      || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (index)
      || is_bit_precise (TREE_TYPE (index)) || !can_duplicate_loop_p (around))
    return false;
  const bool for_size = !optimize_loop_for_speed_p (around);
  const settings options
      = permissions (stmt, { lowering::unswitch }, for_size).in_force ();
  const std::optional<unsigned> size
      = options.allows (lowering::unswitch) ? shared_size (stmt) : std::nullopt;
  const HOST_WIDE_INT rounds = estimated_loop_iterations_int (around);
  const HOST_WIDE_INT most_rounds = max_loop_iterations_int (around);
  const auto are_few = [] (HOST_WIDE_INT count) {
    return count >= 0 && count < tuning::fewest_unswitched_rounds;
  };
  return size
         && (options.forces (lowering::unswitch)
             || (!for_size && !are_few (rounds) && !are_few (most_rounds)
                 && *size * (arms - 1) <= tuning::most_unswitched_growth));
}

// Whether STMT would go to ARM, which is not its default.
tree
goes_to (const gswitch *stmt, basic_block arm)
{
  tree index = gimple_switch_index (stmt);
  tree any = boolean_false_node;
  for (unsigned i = 1; i < gimple_switch_num_labels (stmt); ++i)
    if (gimple_switch_label_bb (cfun, const_cast<gswitch *> (stmt), i) == arm)
      {
        tree label = gimple_switch_label (stmt, i);
        const auto compare = [&] (tree_code code, tree bound) {
          return fold_build2 (code, boolean_type_node, index,
                              fold_convert (TREE_TYPE (index), bound));
        };
        any = fold_build2 (
            BIT_IOR_EXPR, boolean_type_node, any,
            CASE_HIGH (label) == NULL_TREE
                ? compare (EQ_EXPR, CASE_LOW (label))
                : fold_build2 (BIT_AND_EXPR, boolean_type_node,
                               compare (GE_EXPR, CASE_LOW (label)),
                               compare (LE_EXPR, CASE_HIGH (label))));
      }
  return any;
}

// Leaves each switch with one label, for the CFG cleanup to remove.
void
unswitch (gswitch *stmt)
{
  basic_block head = gimple_bb (stmt);
  std::vector<std::pair<gswitch *, unsigned>> decided;
  std::set<basic_block> served{ gimple_switch_default_bb (cfun, stmt) };
  const unsigned arms = EDGE_COUNT (head->succs);
  for (unsigned i = 1; i < gimple_switch_num_labels (stmt); ++i)
    if (basic_block arm = gimple_switch_label_bb (cfun, stmt, i);
        served.count (arm) == 0)
      {
        const profile_probability taken
            = profile_probability::guessed_always ().apply_scale (
                1, arms + 1 - served.size ());
        gimple_seq tests = nullptr;
        tree chosen = force_gimple_operand (goes_to (stmt, arm), &tests, true,
                                            NULL_TREE);
        gsi_insert_seq_on_edge_immediate (
            loop_preheader_edge (head->loop_father), tests);
        initialize_original_copy_tables ();
        // The original is run if the condition holds, and else the copy.
        const class loop *copy = loop_version (
            head->loop_father,
            build2 (EQ_EXPR, boolean_type_node, chosen, boolean_false_node),
            nullptr, taken.invert (), taken, taken.invert (), taken, false);
        if (copy != nullptr)
          decided.emplace_back (
              as_a<gswitch *> (gsi_stmt (gsi_last_bb (get_bb_copy (head)))), i);
        free_original_copy_tables ();
        update_ssa (TODO_update_ssa);
        if (copy == nullptr)
          break;
        served.insert (gimple_switch_label_bb (cfun, stmt, i));
      }
  if (decided.size () + 1 == arms)
    decided.emplace_back (stmt, 0);
  for (const auto &[each, number] : decided)
    {
      basic_block block = gimple_bb (each);
      basic_block arm = gimple_switch_label_bb (cfun, each, number);
      CASE_LABEL (gimple_switch_default_label (each))
          = CASE_LABEL (gimple_switch_label (each, number));
      gimple_switch_set_num_labels (each, 1);
      if (single_pred_p (arm))
        arm->count = block->count;
      for (edge e : block->succs)
        e->probability = e->dest == arm ? profile_probability::always ()
                                        : profile_probability::never ();
    }
}

} // namespace

bool
has_invariant_switches (function *fn)
{
  const std::vector<gswitch *> all = switches_in (fn);
  return std::any_of (all.begin (), all.end (), [] (const gswitch *stmt) {
    return is_invariant (gimple_switch_index (stmt), gimple_bb (stmt));
  });
}

void
unswitch_loops (function *fn)
{
  calculate_dominance_info (CDI_DOMINATORS);
  std::set<int> done;
  for (gswitch *stmt : switches_in (fn))
    if (const int number = gimple_bb (stmt)->loop_father->num;
        done.count (number) == 0 && done.size () < tuning::most_unswitched_loops
        && is_worth_unswitching (stmt))
      {
        if (dump_enabled_p ())
          dump_printf_loc (
              MSG_OPTIMIZED_LOCATIONS, dump_user_location_t (stmt),
              "switch lowered as unswitch: a loop for each of %u arms\n",
              EDGE_COUNT (gimple_bb (stmt)->succs));
        record_lowered ("switch", source_site (stmt), { lowering::unswitch },
                        {});
        unswitch (stmt);
        done.insert (number);
      }
  if (done.empty ())
    return;
  free_numbers_of_iterations_estimates (fn);
  scev_reset ();
  tidy_function (false);
}

} // namespace switchlower
