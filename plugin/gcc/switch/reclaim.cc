//   if (i <= 7) a = CSWTCH.1[i]; else ...      switch (i) { case 0: a = 4; ...

#include "core/cost/cost_model.h"
#include "core/cost/tuning.h"

#include "gcc/switch/reclaim.h"

#include "gcc/analysis/loop.h"
#include "gcc/analysis/permissions.h"
#include "gcc/analysis/uses.h"
#include "gcc/support/options.h"
#include "gcc/support/simple_pass.h"
#include "gcc/target/target.h"

namespace switchlower
{
namespace
{

// By block, for the switches that GCC is about to convert.
std::unordered_map<basic_block, location_t> switch_locations;

// The table that STMT loads from by INDEX, if switch conversion made it.
tree
converted_table (const gimple *stmt, tree index)
{
  if (!gimple_assign_load_p (stmt))
    return NULL_TREE;
  tree source = gimple_assign_rhs1 (stmt);
  if (TREE_CODE (source) != ARRAY_REF || TREE_OPERAND (source, 1) != index)
    return NULL_TREE;
  tree array = TREE_OPERAND (source, 0);
  const bool converted
      = VAR_P (array) && DECL_ARTIFICIAL (array)
        && DECL_NAME (array) != NULL_TREE
        && startswith (IDENTIFIER_POINTER (DECL_NAME (array)), "CSWTCH.");
  return converted ? array : NULL_TREE;
}

// The constant that NAME has in each of COUNT rows.
struct name_values
{
  tree name;
  std::vector<tree> rows;
};

std::optional<name_values>
values_of (gimple *stmt, tree index, std::size_t count,
           const std::vector<name_values> &earlier)
{
  name_values found{ gimple_get_lhs (stmt), {} };
  if (found.name == NULL_TREE || TREE_CODE (found.name) != SSA_NAME)
    return {};
  tree type = TREE_TYPE (found.name);
  if (tree array = converted_table (stmt, index))
    {
      tree initial = ctor_for_folding (array);
      if (initial == NULL_TREE || TREE_CODE (initial) != CONSTRUCTOR)
        return {};
      for (const constructor_elt &entry : CONSTRUCTOR_ELTS (initial))
        if (found.rows.size () < count && entry.index != NULL_TREE
            && TREE_CODE (entry.index) == INTEGER_CST
            && compare_tree_int (entry.index, found.rows.size ()) == 0)
          found.rows.push_back (entry.value);
    }
  else if (gimple_assign_cast_p (stmt)
           && CONVERT_EXPR_CODE_P (gimple_assign_rhs_code (stmt)))
    for (const name_values &source : earlier)
      if (source.name == gimple_assign_rhs1 (stmt))
        for (tree row : source.rows)
          found.rows.push_back (fold_convert (type, row));
  const auto is_constant = [&] (tree row) {
    return is_gimple_min_invariant (row) && !TREE_OVERFLOW_P (row)
           && useless_type_conversion_p (type, TREE_TYPE (row));
  };
  if (found.rows.size () != count
      || !std::all_of (found.rows.begin (), found.rows.end (), is_constant))
    return {};
  return found;
}

struct converted_switch
{
  gcond *guard;
  edge inside;
  edge outside;
  std::size_t count;
  std::vector<name_values> loaded;
};

// A lookup of ours chooses its slot without a branch, and the result has to
// wait for that.  The wait is long if the result comes round to the index
// again.
bool
is_check_cheaper_than_wait (const converted_switch &old,
                            const settings &options)
{
  tree index = gimple_cond_lhs (old.guard);
  basic_block block = gimple_bb (old.guard);
  family work;
  work.feeds_index = std::any_of (
      old.loaded.begin (), old.loaded.end (), [&] (const name_values &values) {
        return feeds (values.name, old.guard) || is_next_state (values.name)
               || steps_cursor (values.name, index);
      });
  switch_problem surroundings;
  surroundings.loop = read_loop (block);
  const cost_model model (current_target (), surroundings, options);

  const value row = index_value (model.cpu ().word_bits);
  const double wait
      = model.wait_for (binary (opcode::minimum, row, old.count), work).cycles
        - model.wait_for (row, work).cycles;
  const double missed = block->count.ipa ().nonzero_p ()
                            ? share_of (old.outside->probability)
                            : tuning::least_default_share;
  const test_price check
      = model.test (binary (opcode::at_most, row, old.count - 1), row);
  return model.branch (check, 1 - missed, missed).cycles < wait;
}

// A pipeline that has no select, and to which both sides of a branch are alike,
// would get the same instructions again, in an order that may be worse.
bool
is_at_its_best (const converted_switch &old, const settings &options)
{
  const machine cpu = current_architecture ().cpu;
  // A table that covers most of a byte can be grown to need no check.
  const bool may_cover_index
      = TYPE_PRECISION (TREE_TYPE (gimple_cond_lhs (old.guard))) <= 8
        && old.count > 128;
  return cpu.worst && !cpu.expects_taken && !cpu.select && !may_cover_index
         && !options.for_size && options.allows (lowering::defer)
         && options.forced.empty () && options.table_section.empty ();
}

std::optional<converted_switch>
recognise (basic_block block)
{
  auto *guard
      = safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_nondebug_bb (block)));
  if (guard == nullptr
      || (gimple_cond_code (guard) != LE_EXPR
          && gimple_cond_code (guard) != GT_EXPR))
    return {};
  tree index = gimple_cond_lhs (guard);
  tree last = gimple_cond_rhs (guard);
  if (TREE_CODE (index) != SSA_NAME || !INTEGRAL_TYPE_P (TREE_TYPE (index))
      || !TYPE_UNSIGNED (TREE_TYPE (index)) || !tree_fits_shwi_p (last))
    return {};
  converted_switch found{
    guard, nullptr, nullptr, tree_to_uhwi (last) + 1, {}
  };
  extract_true_false_edges_from_block (block, &found.inside, &found.outside);
  if (gimple_cond_code (guard) == GT_EXPR)
    std::swap (found.inside, found.outside);

  basic_block loads = found.inside->dest;
  if (!single_pred_p (loads) || !single_succ_p (loads)
      || single_pred_p (single_succ (loads))
      || (single_succ_edge (loads)->flags & EDGE_COMPLEX) != 0
      || !gimple_seq_empty_p (phi_nodes (loads)))
    return {};
  for (auto i = gsi_start_nondebug_after_labels_bb (loads); !gsi_end_p (i);
       gsi_next_nondebug (&i))
    if (auto values
        = values_of (gsi_stmt (i), index, found.count, found.loaded))
      found.loaded.push_back (std::move (*values));
    else
      return {};
  if (found.loaded.empty ())
    return {};
  // Only a lookup can improve on GCC's table.
  const settings options = permissions_for (guard).in_force ();
  if (!options.allows (lowering::lookup) || !options.data_tables
      || is_at_its_best (found, options)
      || (!options.forces (lowering::lookup)
          && is_check_cheaper_than_wait (found, options)))
    return {};
  // If the block dominates nothing, only PHIs can use its names.
  calculate_dominance_info (CDI_DOMINATORS);
  if (dominated_by_p (CDI_DOMINATORS, single_succ (loads), loads))
    return {};
  return found;
}

// What the PHIs after the loads receive for ROW.
std::vector<tree>
arguments_for (const converted_switch &old, std::size_t row)
{
  edge exit = single_succ_edge (old.inside->dest);
  std::vector<tree> arguments;
  for (auto i = gsi_start_phis (exit->dest); !gsi_end_p (i); gsi_next (&i))
    {
      tree given = PHI_ARG_DEF_FROM_EDGE (i.phi (), exit);
      for (const name_values &values : old.loaded)
        if (values.name == given)
          given = values.rows[row];
      arguments.push_back (given);
    }
  return arguments;
}

// What they receive from outside the table, if that leads straight to them.
std::optional<std::vector<tree>>
default_arguments (const converted_switch &old)
{
  edge e = old.outside;
  if (single_succ_p (e->dest) && empty_block_p (e->dest))
    e = single_succ_edge (e->dest);
  if (e->dest != single_succ (old.inside->dest))
    return {};
  std::vector<tree> arguments;
  for (auto i = gsi_start_phis (e->dest); !gsi_end_p (i); gsi_next (&i))
    arguments.push_back (PHI_ARG_DEF_FROM_EDGE (i.phi (), e));
  return arguments;
}

edge
add_arm (const converted_switch &old, const std::vector<tree> &arguments)
{
  basic_block block = gimple_bb (old.guard);
  basic_block arm = create_empty_bb (block);
  add_bb_to_loop (arm, old.inside->dest->loop_father);
  edge exit = make_single_succ_edge (arm, single_succ (old.inside->dest),
                                     EDGE_FALLTHRU);
  auto argument = arguments.begin ();
  for (auto i = gsi_start_phis (exit->dest); !gsi_end_p (i); gsi_next (&i))
    add_phi_arg (i.phi (), unshare_expr (*argument++), exit, UNKNOWN_LOCATION);
  return unchecked_make_edge (block, arm, 0);
}

// The index before the conversion took an offset off it, and its value in the
// first row.
std::pair<tree, wide_int>
original_index (tree row)
{
  const gimple *source = SSA_NAME_DEF_STMT (row);
  if (is_gimple_assign (source) && gimple_assign_rhs_code (source) == PLUS_EXPR
      && TREE_CODE (gimple_assign_rhs1 (source)) == SSA_NAME
      && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (gimple_assign_rhs1 (source))
      && TREE_CODE (gimple_assign_rhs2 (source)) == INTEGER_CST)
    return { gimple_assign_rhs1 (source),
             -wi::to_wide (gimple_assign_rhs2 (source)) };
  return { row, wi::zero (TYPE_PRECISION (TREE_TYPE (row))) };
}

void
rebuild (const converted_switch &old)
{
  const auto [index, first] = original_index (gimple_cond_lhs (old.guard));
  // Constants of one type are shared, so equal integers are equal pointers.
  std::map<std::vector<tree>, edge> arm_with;
  if (const auto arguments = default_arguments (old))
    arm_with.emplace (*arguments, old.outside);
  std::vector<edge> case_edges;
  auto_vec<tree> labels;
  for (std::size_t row = 0; row < old.count; ++row)
    {
      const std::vector<tree> arguments = arguments_for (old, row);
      edge &arm = arm_with[arguments];
      if (arm == nullptr)
        arm = add_arm (old, arguments);
      if (arm == old.outside)
        continue;
      arm->probability = profile_probability::never ();
      case_edges.push_back (arm);
      labels.safe_push (
          build_case_label (wide_int_to_tree (TREE_TYPE (index), first + row),
                            NULL_TREE, gimple_block_label (arm->dest)));
    }
  for (edge arm : case_edges)
    {
      arm->probability += old.inside->probability.apply_scale (
          1, static_cast<std::int64_t> (case_edges.size ()));
      arm->dest->count = arm->count ();
    }

  sort_case_labels (labels);
  gswitch *stmt = gimple_build_switch (
      index,
      build_case_label (NULL_TREE, NULL_TREE,
                        gimple_block_label (old.outside->dest)),
      labels);
  gimple_stmt_iterator at = gsi_for_stmt (old.guard);
  gsi_replace (&at, stmt, false);

  old.outside->flags &= ~(EDGE_TRUE_VALUE | EDGE_FALSE_VALUE);
  remove_edge (old.inside);
}

} // namespace

void
save_switch_locations (function *fn)
{
  // The attribute `off' is found by the location too, once the check is
  // inlined.
  if (!command_line_options ().off)
    for (const gswitch *stmt : switches_in (fn))
      switch_locations.emplace (gimple_bb (stmt), gimple_location (stmt));
}

void
locate_range_checks (function *fn)
{
  if (switch_locations.empty ())
    return;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, fn)
    if (const auto saved = switch_locations.find (block);
        saved != switch_locations.end ())
      if (auto *check = safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_bb (block)));
          check != nullptr && !gimple_has_location (check))
        gimple_set_location (check, saved->second);
  switch_locations.clear ();
}

bool
reclaim_converted_switches (function *fn)
{

  std::vector<converted_switch> found;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, fn)
    if (auto old = recognise (block))
      found.push_back (std::move (*old));
  if (found.empty ())
    return false;
  free_dominance_info (CDI_DOMINATORS);
  for (const converted_switch &old : found)
    rebuild (old);
  loops_state_set (LOOPS_NEED_FIXUP);
  return true;
}

} // namespace switchlower
