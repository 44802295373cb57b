// Each node gets a block.  Each arm's edge moves from the switch to a block of
// its own, so that its PHI arguments stay as they are however many nodes lead
// there.

#include "core/prove/prove.h"

#include "gcc/switch/emit.h"

#include "gcc/support/keys.h"
#include "gcc/support/marks.h"
#include "gcc/support/values.h"
#include "gcc/switch/fields.h"

namespace switchlower
{
namespace
{

// An enumeration or a subtype may claim a range that holds for one arm only.
tree
plain_type (tree type)
{
  if (TREE_CODE (type) == ENUMERAL_TYPE || TREE_CODE (type) == INTEGER_TYPE)
    if (tree plain
        = integer_type (TYPE_PRECISION (type), !TYPE_UNSIGNED (type));
        types_compatible_p (plain, type))
      return plain;
  return TYPE_MAIN_VARIANT (type);
}

// The one copy of a family's work.  It stands for every arm, so it has the
// LOCATION of the switch.
class merged_arm
{
public:
  merged_arm (const arm_shape &model, basic_block block, location_t location)
      : block (block)
  {
    for (const hole &h : model.holes)
      {
        inputs.push_back (make_ssa_name (plain_type (TREE_TYPE (h.constant))));
        create_phi_node (inputs.back (), block);
      }
    for (gimple *stmt : model.statements)
      gimple_set_location (copy (stmt, model), location);
    if (model.block != nullptr)
      forget_debug_values (model.block);
    if (model.exit == nullptr)
      return;
    edge exit = make_single_succ_edge (block, model.exit->dest, EDGE_FALLTHRU);
    unsigned position = 0;
    for (auto i = gsi_start_phis (exit->dest); !gsi_end_p (i); gsi_next (&i))
      add_phi_arg (i.phi (),
                   operand (model, nullptr, position++,
                            PHI_ARG_DEF_FROM_EDGE (i.phi (), model.exit)),
                   exit, UNKNOWN_LOCATION);
  }

  basic_block block;
  // The result of a PHI for each column.
  std::vector<tree> inputs;

private:
  tree
  renamed (tree name) const
  {
    const auto found = m_names.find (name);
    return found != m_names.end () ? found->second : name;
  }

  tree
  operand (const arm_shape &model, gimple *stmt, unsigned position,
           tree old) const
  {
    for (std::size_t i = 0; i < inputs.size (); ++i)
      if (model.holes[i].stmt == stmt && model.holes[i].position == position)
        return model.holes[i].field != NULL_TREE ? field_at (
                   old, renamed (as_field (old)->object), inputs[i], block)
                                                 : inputs[i];
    return with_names_replaced (old, [this] (tree t) { return renamed (t); });
  }

  gimple *
  copy (gimple *original, const arm_shape &model)
  {
    gimple *stmt = gimple_copy (original);
    // New names, since what GCC knows of the old ones holds for one arm only.
    for (tree result : { gimple_get_lhs (original), gimple_vdef (original) })
      if (result != NULL_TREE && TREE_CODE (result) == SSA_NAME)
        m_names[result]
            = virtual_operand_p (result)
                  ? copy_ssa_name (result, stmt)
                  : make_ssa_name (plain_type (TREE_TYPE (result)), stmt);
    for (unsigned i = 0; i < gimple_num_ops (stmt); ++i)
      if (tree old = gimple_op (original, i))
        gimple_set_op (stmt, i, operand (model, original, i, old));
    gimple_set_vuse (stmt, renamed (gimple_vuse (original)));
    gimple_set_vdef (stmt, renamed (gimple_vdef (original)));
    if (auto *call = dyn_cast<gcall *> (stmt))
      gimple_call_reset_alias_info (call);
    else if (gimple_assign_single_p (stmt))
      gimple_assign_set_rhs_code (stmt, TREE_CODE (gimple_assign_rhs1 (stmt)));
    maybe_duplicate_eh_stmt (stmt, original);
    gimple_stmt_iterator end = gsi_last_bb (block);
    gsi_insert_after (&end, stmt, GSI_NEW_STMT);
    return stmt;
  }

  // The model's values would be wrong for the other arms.
  void
  forget_debug_values (basic_block model) const
  {
    gimple_stmt_iterator start = gsi_start_bb (block);
    for (auto i = gsi_start_bb (model); !gsi_end_p (i); gsi_next (&i))
      if (gimple *bind = gsi_stmt (i); gimple_debug_bind_p (bind))
        gsi_insert_before (
            &start,
            gimple_build_debug_bind (gimple_debug_bind_get_var (bind),
                                     NULL_TREE, bind),
            GSI_SAME_STMT);
  }

  std::unordered_map<tree, tree> m_names;
};

class plan_emitter
{
public:
  explicit plan_emitter (const switch_site &site)
      : m_site (site), m_start (gimple_bb (site.stmt)),
        m_location (gimple_location (site.stmt)), m_code (m_start, m_location),
        m_values (m_code, gimple_switch_index (site.stmt), site.problem.space),
        m_merged (site.models.size ())
  {
  }

  void
  replace_switch (const node &root)
  {
    gimple_stmt_iterator at = gsi_for_stmt (m_site.stmt);
    gsi_remove (&at, true);
    // Taking the first edge each time keeps this linear.
    while (EDGE_COUNT (m_start->succs) > 0)
      {
        edge e = EDGE_SUCC (m_start, 0);
        redirect_edge_pred (e, add_block (m_start, m_start->loop_father));
        e->flags |= EDGE_FALLTHRU;
        e->probability = profile_probability::always ();
      }
    emit (root, m_start);
    recount_family_arms ();
  }

private:
  void
  emit (const node &n, basic_block block)
  {
    const std::size_t mark = m_values.mark ();
    if (block != m_code.current ())
      m_code.move_to (block);
    std::visit ([&] (const auto &action) { emit (n, action); }, n.action);
    m_values.forget_since (mark);
  }

  void
  emit (const node &, const exit_node &exit)
  {
    if (exit.keeps_branches)
      m_code.pin ();
    m_code.jump (m_site.entries[exit.arm]->src);
  }

  void
  emit (const node &, const merge_node &merge)
  {
    const family_model &model = m_site.models[merge.family];
    std::optional<merged_arm> &arm = m_merged[merge.family];
    if (!arm)
      arm.emplace (model.shape, m_code.new_block (), m_location);
    std::vector<tree> operands;
    for (std::size_t i = 0; i < merge.operands.size (); ++i)
      {
        tree type = TREE_TYPE (arm->inputs[i]);
        operands.push_back (model.numbered[i].empty ()
                                ? m_values.integer (merge.operands[i], type)
                                : m_values.numbered (merge.operands[i], type,
                                                     model.numbered[i]));
      }
    edge e = m_code.jump (arm->block);
    for (std::size_t i = 0; i < operands.size (); ++i)
      add_phi_arg (as_a<gphi *> (SSA_NAME_DEF_STMT (arm->inputs[i])),
                   operands[i], e, m_location);
  }

  void
  emit (const node &, const branch_node &branch)
  {
    basic_block yes = m_code.new_block ();
    // Made only when its turn comes, so that blocks are in the plan's order.
    basic_block here = m_code.current ();
    const auto [code, left, right] = m_values.holds (branch.condition);
    m_code.add (gimple_build_cond (code, left, right, NULL_TREE, NULL_TREE));
    const profile_probability chance
        = m_code.link (yes, EDGE_TRUE_VALUE, branch.yes_share)->probability;
    emit (*branch.yes, yes);
    m_code.move_to (here);
    emit (*branch.no,
          m_code.link (m_code.new_block (), EDGE_FALSE_VALUE, chance.invert ())
              ->dest);
  }

  void
  emit (const node &n, const jump_node &jump)
  {
    tree slot = m_values.integer (jump.slot, integer_type (jump.slot->bits));
    std::vector<basic_block> successors;
    successors.reserve (jump.successors.size ());
    for (const node_ptr &successor : jump.successors)
      successors.push_back (
          m_code.link (m_code.new_block (), 0, successor->weight / n.weight)
              ->dest);
    emit_jump (m_code, jump, slot, successors);
    for (std::size_t i = 0; i < successors.size (); ++i)
      emit (*jump.successors[i], successors[i]);
  }

  // What now goes through a merged arm no longer goes through its own block.
  void
  recount_family_arms () const
  {
    for (std::size_t arm = 0; arm < m_site.entries.size (); ++arm)
      if (basic_block block = m_site.entries[arm]->dest;
          m_site.problem.arms[arm].family
          && (single_pred_p (block) || only_forwards (block)))
        {
          block->count = profile_count::zero ();
          for (edge incoming : block->preds)
            block->count += incoming->count ();
        }
  }

  const switch_site &m_site;
  basic_block m_start;
  location_t m_location;
  builder m_code;
  value_emitter m_values;
  std::vector<std::optional<merged_arm>> m_merged;
};

} // namespace

void
emit_plan (const switch_site &site, const node &root)
{
  free_dominance_info (CDI_DOMINATORS);
  free_dominance_info (CDI_POST_DOMINATORS);
  plan_emitter (site).replace_switch (root);
  loops_state_set (LOOPS_NEED_FIXUP);
}

void
require_proof (const gswitch *stmt, const switch_problem &problem,
               const node &root)
{
  if (const auto fault = find_fault (problem, root))
    fatal_error (gimple_location (stmt),
                 "switchlower could not prove its plan for this switch: %s",
                 fault->c_str ());
}

void
emit_jump (builder &code, const jump_node &jump, tree slot,
           const std::vector<basic_block> &successors)
{
  tree type = integer_type (jump.slot->bits);
  const std::vector<std::uint32_t> &slots = jump.successor_of_slot;
  auto_vec<tree> labels;
  for (std::size_t first = 0, last = 0; first < slots.size (); first = ++last)
    {
      while (last + 1 < slots.size () && slots[last + 1] == slots[first])
        ++last;
      labels.safe_push (build_case_label (
          constant_of (type, first),
          last != first ? constant_of (type, last) : NULL_TREE,
          gimple_block_label (successors[slots[first]])));
    }
  code.jump_by_table (slot, labels, jump.threaded);
}

} // namespace switchlower
