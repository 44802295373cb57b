// Whatever is not understood ends the trace before its block, which is then
// left to run as it is written.

#include "core/cost/tuning.h"

#include "gcc/analysis/trace.h"

namespace switchlower
{

bool
does_nothing (const gimple *stmt)
{
  const enum gimple_code code = gimple_code (stmt);
  return code == GIMPLE_LABEL || code == GIMPLE_NOP || code == GIMPLE_PREDICT
         || code == GIMPLE_COND || code == GIMPLE_SWITCH
         || gimple_clobber_p (stmt) || is_gimple_debug (stmt);
}

basic_block
trace_start::block () const
{
  return stmt != nullptr ? gimple_bb (stmt) : entry->src;
}

gimple *
trace_start::statement () const
{
  if (stmt != nullptr)
    return stmt;
  gimple_stmt_iterator at = gsi_last_bb (split_edge (entry));
  gsi_insert_after (&at, gimple_build_nop (), GSI_NEW_STMT);
  return gsi_stmt (at);
}

traced_site::traced_site (const trace_start &start, tree key,
                          class loop *search, long &effort)
    : start (start), key (key), search (search), m_effort (effort),
      m_least_effort (std::max (0L, effort - tuning::tracing_steps_for_site))
{
  if (start.stmt != nullptr)
    m_first_names = names_defined (start.block (), start.stmt);
}

bool
traced_site::precedes_start (tree name) const
{
  basic_block block = gimple_bb (SSA_NAME_DEF_STMT (name));
  return block == nullptr
         || (dominated_by_p (CDI_DOMINATORS, start.block (), block)
             && std::count (m_first_names.begin (), m_first_names.end (), name)
                    == 0);
}

std::vector<std::pair<whole, whole>>
traced_site::key_ranges () const
{
  if (key == NULL_TREE)
    return { { 0, 0 } };
  const whole most = greatest (TREE_TYPE (key));
  if (TYPE_UNSIGNED (TREE_TYPE (key)))
    return { { 0, most } };
  return { { 0, most }, { -most - 1, -1 } };
}

trace::trace (traced_site &site, whole low, whole high)
    : evaluator (site, site.key, low, high), m_site (site),
      m_at (site.start.entry)
{
}

// Only the start leads into the blocks that a trace passes, so each name that
// it meets is defined before the start or on its own path.
bool
trace::is_within_site (basic_block block) const
{
  basic_block first = m_site.start.block ();
  const bool is_inside
      = m_site.start.stmt != nullptr
            ? block != first && dominated_by_p (CDI_DOMINATORS, block, first)
            : dominated_by_p (CDI_DOMINATORS, block, m_site.start.entry->dest);
  if (!is_inside || block == EXIT_BLOCK_PTR_FOR_FN (cfun)
      || bb_has_abnormal_pred (block))
    return false;
  if (block->loop_father == m_site.search)
    return true;
  // The loop around the site keeps its latch.
  return block->loop_father == first->loop_father
         && !(single_succ_p (block)
              && single_succ (block) == block->loop_father->header);
}

bool
trace::may_enter (basic_block block) const
{
  return is_within_site (block)
         && (m_site.search != nullptr || !is_lopsided (block));
}

bool
trace::step ()
{
  basic_block block = m_at != nullptr ? m_at->dest : m_site.start.block ();
  if (m_site.m_effort <= m_site.m_least_effort
      || (!m_site.reads_table
          && m_site.most_rounds > tuning::rounds_to_first_read)
      || (m_at != nullptr && !may_enter (block)))
    return false;
  m_in_arm = single_succ_p (block) && block->loop_father != m_site.search;
  // The PHIs stay done, so the run stays as short as they have made it.
  if (m_at != nullptr && !m_has_merged && !merge (block))
    return false;
  const std::pair before (high, work);
  edge out = run (block);
  if (out == nullptr || (out->flags & EDGE_COMPLEX) != 0)
    {
      std::tie (high, work) = before;
      return false;
    }

  if (m_site.blocks.insert (block).second)
    for (tree name :
         names_defined (block, m_at == nullptr ? m_site.start.stmt : nullptr))
      {
        m_site.m_effort -= tuning::steps_for_a_name;
        m_site.names.push_back (name);
        m_site.exits.track (name);
      }
  if (m_site.search != nullptr && block == m_site.search->header)
    m_site.most_rounds = std::max (m_site.most_rounds, ++m_rounds);
  if (!single_succ_p (block))
    turns.push_back (out);
  m_at = out;
  m_has_merged = false;
  return true;
}

// PHIs take their values all at once.
bool
trace::merge (basic_block block)
{
  const whole before = high;
  std::vector<std::pair<tree, held>> values;
  for (gphi_iterator i = gsi_start_nonvirtual_phis (block); !gsi_end_p (i);
       gsi_next_nonvirtual_phi (&i))
    if (const result value
        = merged (PHI_ARG_DEF_FROM_EDGE (i.phi (), m_at), block))
      values.emplace_back (gimple_phi_result (i.phi ()), *value);
    else
      {
        high = before;
        return false;
      }
  for (const auto &[name, value] : values)
    bind (name, value);
  m_has_merged = true;
  return true;
}

trace::result
trace::merged (tree argument, basic_block /*block*/)
{
  return peek (argument);
}

bool
trace::perform (gimple *stmt)
{
  const result value = work_out (stmt);
  if (value)
    bind (gimple_get_lhs (stmt), *value);
  return value.has_value ();
}

edge
trace::run (basic_block block)
{
  --m_site.m_effort;
  for (auto i = m_at != nullptr ? gsi_start_bb (block)
                                : gsi_for_stmt (m_site.start.stmt);
       !gsi_end_p (i); gsi_next (&i))
    if (gimple *stmt = gsi_stmt (i); !does_nothing (stmt))
      {
        if (!only_computes (stmt) || !perform (stmt))
          return nullptr;
        --m_site.m_effort;
        work += gimple_assign_cast_p (stmt) ? 0 : 1;
      }
  return way_out (block);
}

edge
trace::way_out (basic_block block)
{
  if (single_succ_p (block))
    return single_succ_edge (block);
  gimple *last = gsi_stmt (gsi_last_nondebug_bb (block));
  if (const auto *test = safe_dyn_cast<gcond *> (last))
    {
      const std::optional<bool> outcome
          = compare (gimple_cond_code (test), gimple_cond_lhs (test),
                     gimple_cond_rhs (test));
      const bool first_is_true
          = (EDGE_SUCC (block, 0)->flags & EDGE_TRUE_VALUE) != 0;
      return outcome ? EDGE_SUCC (block, *outcome == first_is_true ? 0 : 1)
                     : nullptr;
    }
  auto *multiway = safe_dyn_cast<gswitch *> (last);
  if (multiway == nullptr
      || gimple_switch_num_labels (multiway) >= tuning::huge_switch)
    return nullptr;
  const std::optional<unsigned> label = label_taken (multiway);
  if (!label)
    return nullptr;
  m_site.m_effort -= *label != 0 ? *label : gimple_switch_num_labels (multiway);
  return gimple_switch_edge (cfun, multiway, *label);
}

std::optional<std::size_t>
trace::leave ()
{
  if (m_at == nullptr || m_site.m_effort <= m_site.m_least_effort
      || m_at->dest->loop_father == m_site.search)
    return std::nullopt;
  return m_site.exits.number (
      m_at, [this] (tree operand) { return handed_over (operand); });
}

tree
trace::handed_over (tree operand)
{
  return expression (peek (operand), TREE_TYPE (operand));
}

tree
key_behind (tree operand, basic_block within)
{
  while (TREE_CODE (operand) == SSA_NAME)
    {
      const auto *step = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (operand));
      if (step == nullptr || (within != nullptr && gimple_bb (step) != within))
        break;
      tree source = gimple_assign_rhs1 (step);
      tree type = TREE_TYPE (operand);
      const tree_code code = gimple_assign_rhs_code (step);
      const bool keeps_keys_apart
          = CONVERT_EXPR_CODE_P (code)
                ? INTEGRAL_TYPE_P (type) && INTEGRAL_TYPE_P (TREE_TYPE (source))
                      && TYPE_PRECISION (TREE_TYPE (source))
                             <= TYPE_PRECISION (type)
                : code == PLUS_EXPR
                      && TREE_CODE (gimple_assign_rhs2 (step)) == INTEGER_CST;
      if (TREE_CODE (source) != SSA_NAME
          || !INTEGRAL_TYPE_P (TREE_TYPE (source))
          || !(keeps_keys_apart || TREE_CODE (type) == BOOLEAN_TYPE))
        break;
      operand = source;
    }
  tree type = TREE_TYPE (operand);
  return TREE_CODE (operand) == SSA_NAME && INTEGRAL_TYPE_P (type)
                 && is_countable (type) && TREE_CODE (type) != BOOLEAN_TYPE
                 && TYPE_PRECISION (type) > 1
                 && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (operand)
             ? operand
             : NULL_TREE;
}

double
chance_of (edge taken)
{
  return taken->probability.initialized_p ()
             ? taken->probability.to_reg_br_prob_base ()
                   / double{ REG_BR_PROB_BASE }
             : 1.0 / EDGE_COUNT (taken->src->succs);
}

bool
is_lopsided (basic_block block)
{
  constexpr double rounding = 0.001;
  return EDGE_COUNT (block->succs) > 1
         && std::any_of (begin (block->succs), end (block->succs),
                         [] (edge out) {
                           return chance_of (out) > hinted_chance - rounding;
                         });
}

} // namespace switchlower
