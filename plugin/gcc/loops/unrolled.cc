#include "gcc/loops/unrolled.h"

#include "gcc/loops/linear.h"
#include "gcc/loops/per_byte.h"
#include "gcc/support/walks.h"

namespace switchlower::loops
{
namespace
{

bool
is_inside (const gimple *stmt, const class loop *loop)
{
  return gimple_bb (stmt) != nullptr
         && flow_bb_inside_loop_p (loop, gimple_bb (stmt));
}

bool
varies (tree value, const class loop *loop)
{
  return TREE_CODE (value) == SSA_NAME
         && is_inside (SSA_NAME_DEF_STMT (value), loop);
}

bool
only_computes (gimple *stmt)
{
  return is_a<glabel *> (stmt)
         || (is_gimple_assign (stmt) && gimple_vuse (stmt) == NULL_TREE
             && !gimple_could_trap_p (stmt));
}

// The index, if STMT reads an element of a named array.
tree
table_index (const gimple *stmt)
{
  tree place
      = gimple_assign_load_p (stmt) ? gimple_assign_rhs1 (stmt) : NULL_TREE;
  return place != NULL_TREE && TREE_CODE (place) == ARRAY_REF
                 && DECL_P (TREE_OPERAND (place, 0))
             ? TREE_OPERAND (place, 1)
             : NULL_TREE;
}

// A value of the index for which STMT takes the edge WANTED.
tree
value_for (gswitch *stmt, edge wanted)
{
  tree type = TREE_TYPE (gimple_switch_index (stmt));
  if (!is_word (type))
    return NULL_TREE;
  const per_byte all = per_byte::the_byte ();
  for (const auto &[e, bytes] : divide (stmt, all, all.known))
    for (unsigned byte = 0; e == wanted && byte < byte_values; ++byte)
      if (bytes[byte])
        return wide_int_to_tree (type, wi::uhwi (byte, TYPE_PRECISION (type)));
  return NULL_TREE;
}

// The edge by which an exit arrives, past a block that only computes.
edge
arrival (edge exit)
{
  const std::vector<gimple *> work = statements_of (exit->dest);
  return single_pred_p (exit->dest) && single_succ_p (exit->dest)
                 && gimple_seq_empty_p (phi_nodes (exit->dest))
                 && std::all_of (work.begin (), work.end (), only_computes)
             ? single_succ_edge (exit->dest)
             : exit;
}

class unrolled_reader
{
public:
  unrolled_reader (class loop *loop, gphi *cursor, tree byte_type)
      : m_loop (loop), m_byte_type (byte_type),
        m_cursor (gimple_phi_result (cursor)),
        m_first (PHI_ARG_DEF_FROM_EDGE (cursor, loop_preheader (loop))),
        m_next (PHI_ARG_DEF_FROM_EDGE (cursor, loop_latch_edge (loop)))
  {
  }

  std::optional<unrolled_loop> read ();

private:
  static edge loop_preheader (const class loop *loop);
  std::optional<linear> address_of (const gassign *load);
  std::optional<unrolled_step> read_step (basic_block block);
  bool are_alike (tree a, tree b, const unrolled_step &later);
  bool tests_alike (const unrolled_step &later);
  bool leaves_alike (const unrolled_step &later);
  bool ends_alike (basic_block block);
  bool is_private (tree name) const;

  class loop *m_loop;
  tree m_byte_type;
  tree m_cursor;
  tree m_first;
  tree m_next;
  algebra m_sums;
  std::vector<unrolled_step> m_steps;
};

edge
unrolled_reader::loop_preheader (const class loop *loop)
{
  return EDGE_PRED (loop->header,
                    EDGE_PRED (loop->header, 0)->src == loop->latch ? 1 : 0);
}

std::optional<linear>
unrolled_reader::address_of (const gassign *load)
{
  return m_sums.address_of (gimple_assign_rhs1 (load),
                            [this] (tree t) { return m_sums.initial (t); });
}

std::optional<unrolled_step>
unrolled_reader::read_step (basic_block block)
{
  if (EDGE_COUNT (block->succs) != 2
      || (block != m_loop->header && !single_pred_p (block)))
    return {};
  std::vector<gimple *> work = statements_of (block);
  if (work.empty ())
    return {};
  const int out = loop_exit_edge_p (m_loop, EDGE_SUCC (block, 0)) ? 0 : 1;
  unrolled_step step{ nullptr, work.back (), EDGE_SUCC (block, 1 - out),
                      EDGE_SUCC (block, out) };
  work.pop_back ();
  for (gimple *stmt : work)
    if (step.load == nullptr && gimple_assign_load_p (stmt)
        && !gimple_has_volatile_ops (stmt))
      step.load = as_a<gassign *> (stmt);
    else if (gimple_has_volatile_ops (stmt)
             || (!only_computes (stmt) && table_index (stmt) == NULL_TREE))
      return {};
  auto *multiway = dyn_cast<gswitch *> (step.test);
  const bool is_step
      = step.load != nullptr && loop_exit_edge_p (m_loop, step.exit)
        && (multiway != nullptr ? value_for (multiway, step.onward) != NULL_TREE
                                : is_a<gcond *> (step.test));
  return is_step ? std::optional (step) : std::nullopt;
}

// Whether B is made from the byte of LATER as A is from the first byte.
bool
unrolled_reader::are_alike (tree a, tree b, const unrolled_step &later)
{
  if (a == NULL_TREE || b == NULL_TREE)
    return a == b;
  if (!types_compatible_p (TREE_TYPE (a), TREE_TYPE (b)))
    return false;
  if (!varies (a, m_loop) || !varies (b, m_loop))
    return operand_equal_p (a, b, 0);
  const auto *x = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (a));
  const auto *y = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (b));
  if (x == m_steps.front ().load || y == later.load)
    return x == m_steps.front ().load && y == later.load;
  if (x == nullptr || y == nullptr
      || gimple_assign_rhs_code (x) != gimple_assign_rhs_code (y))
    return false;
  if (table_index (x) != NULL_TREE && table_index (y) != NULL_TREE)
    return TREE_OPERAND (gimple_assign_rhs1 (x), 0)
               == TREE_OPERAND (gimple_assign_rhs1 (y), 0)
           && are_alike (table_index (x), table_index (y), later);
  const gimple_rhs_class kind = gimple_assign_rhs_class (x);
  return (kind == GIMPLE_UNARY_RHS || kind == GIMPLE_BINARY_RHS)
         && are_alike (gimple_assign_rhs1 (x), gimple_assign_rhs1 (y), later)
         && are_alike (gimple_assign_rhs2 (x), gimple_assign_rhs2 (y), later);
}

bool
unrolled_reader::tests_alike (const unrolled_step &later)
{
  const unrolled_step &first = m_steps.front ();
  if (gimple_code (first.test) != gimple_code (later.test))
    return false;
  if (is_a<gcond *> (first.test))
    return gimple_cond_code (first.test) == gimple_cond_code (later.test)
           && ((first.exit->flags ^ later.exit->flags) & EDGE_TRUE_VALUE) == 0
           && are_alike (gimple_cond_lhs (first.test),
                         gimple_cond_lhs (later.test), later)
           && are_alike (gimple_cond_rhs (first.test),
                         gimple_cond_rhs (later.test), later);
  auto *a = as_a<gswitch *> (first.test);
  auto *b = as_a<gswitch *> (later.test);
  if (gimple_switch_num_labels (a) != gimple_switch_num_labels (b))
    return false;
  for (unsigned i = 0; i < gimple_switch_num_labels (a); ++i)
    if (tree x = gimple_switch_label (a, i), y = gimple_switch_label (b, i);
        !are_alike (CASE_LOW (x), CASE_LOW (y), later)
        || !are_alike (CASE_HIGH (x), CASE_HIGH (y), later)
        || (gimple_switch_edge (cfun, a, i) == first.exit)
               != (gimple_switch_edge (cfun, b, i) == later.exit))
      return false;
  return are_alike (gimple_switch_index (a), gimple_switch_index (b), later);
}

// Whether LATER hands over what the first step would, with its cursor there.
bool
unrolled_reader::leaves_alike (const unrolled_step &later)
{
  edge first = arrival (m_steps.front ().exit);
  edge second = arrival (later.exit);
  if (first->dest != second->dest)
    return false;
  const auto is_invariant = [&] (tree value) {
    return TREE_CODE (value) != SSA_NAME
           || (!varies (value, m_loop)
               && gimple_bb (SSA_NAME_DEF_STMT (value)) != first->src);
  };
  for (gphi_iterator at = gsi_start_phis (first->dest); !gsi_end_p (at);
       gsi_next (&at))
    {
      tree a = PHI_ARG_DEF_FROM_EDGE (at.phi (), first);
      tree b = PHI_ARG_DEF_FROM_EDGE (at.phi (), second);
      if ((is_invariant (a) && a == b)
          || (varies (a, m_loop) && are_alike (a, b, later)))
        continue;
      const std::optional<linear> place = m_sums.initial (a);
      if (!place || place->factors != m_sums.initial (m_cursor)->factors
          || !(m_sums.initial (b)
               == place->plus (static_cast<std::int64_t> (m_steps.size ()))))
        return false;
    }
  return true;
}

// BLOCK follows the steps.  It may compare the cursor with an end that is a
// whole number of rounds away, which single bytes reach too.
bool
unrolled_reader::ends_alike (basic_block block)
{
  const auto width = static_cast<std::int64_t> (m_steps.size ());
  if (TREE_CODE (m_next) != SSA_NAME || !single_pred_p (block))
    return false;
  const auto *advance = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (m_next));
  if (advance == nullptr || gimple_bb (advance) != block
      || gimple_assign_rhs_code (advance) != POINTER_PLUS_EXPR
      || gimple_assign_rhs1 (advance) != m_cursor
      || !operand_equal_p (gimple_assign_rhs2 (advance), size_int (width), 0))
    return false;
  const bool has_latch = block != m_loop->latch;
  if (m_loop->num_nodes != m_steps.size () + (has_latch ? 2 : 1)
      || (has_latch && !empty_block_p (m_loop->latch)))
    return false;
  for (gimple *stmt : statements_of (block))
    if (const auto *test = dyn_cast<gcond *> (stmt))
      {
        const tree_code code = gimple_cond_code (test);
        const bool is_left = gimple_cond_lhs (test) == m_next;
        tree end = is_left ? gimple_cond_rhs (test) : gimple_cond_lhs (test);
        const int leaving
            = code == EQ_EXPR ? EDGE_TRUE_VALUE : EDGE_FALSE_VALUE;
        edge onward
            = find_edge (block, has_latch ? m_loop->latch : m_loop->header);
        const auto from = m_sums.initial (m_first), to = m_sums.initial (end);
        if ((code != EQ_EXPR && code != NE_EXPR)
            || (onward->flags & leaving) != 0
            || (!is_left && gimple_cond_rhs (test) != m_next)
            || varies (end, m_loop) || !from || !to
            || !(to->plus (*from, -1).narrowed (floor_log2 (width))
                 == linear{ static_cast<unsigned> (floor_log2 (width)) }))
          return false;
      }
    else if (stmt != advance && !is_a<glabel *> (stmt))
      return false;
  return true;
}

// Whether only the exits of the steps see NAME from outside.
bool
unrolled_reader::is_private (tree name) const
{
  imm_use_iterator i;
  use_operand_p use = nullptr;
  bool is_seen = false;
  FOR_EACH_IMM_USE_FAST (use, i, name)
    if (gimple *user = USE_STMT (use);
        !is_gimple_debug (user) && !is_inside (user, m_loop))
      is_seen |= std::none_of (
          m_steps.begin (), m_steps.end (), [&] (auto &step) {
            edge in = arrival (step.exit);
            auto *phi = dyn_cast<gphi *> (user);
            return phi != nullptr
                       ? gimple_phi_arg_edge (phi, PHI_ARG_INDEX_FROM_USE (use))
                             == in
                       : in != step.exit && gimple_bb (user) == in->src;
          });
  return !is_seen;
}

std::optional<unrolled_loop>
unrolled_reader::read ()
{
  basic_block block = m_loop->header;
  for (; const auto step = read_step (block);
       block = m_steps.back ().onward->dest)
    {
      const std::optional<linear> address = address_of (step->load);
      if (!address || address->factors != m_sums.initial (m_cursor)->factors
          || !types_compatible_p (TREE_TYPE (gimple_assign_lhs (step->load)),
                                  m_byte_type))
        return {};
      if (!m_steps.empty ()
          && (!(address_of (m_steps.back ().load)->plus (1) == *address)
              || !tests_alike (*step) || !leaves_alike (*step)))
        return {};
      m_steps.push_back (*step);
    }
  if (m_steps.size () < 2 || !pow2p_hwi (m_steps.size ()) || !ends_alike (block)
      || !is_private (m_cursor))
    return {};
  for (gimple *stmt : statements_of (m_loop))
    if (tree name = gimple_get_lhs (stmt);
        name != NULL_TREE && name != m_next
        && (TREE_CODE (name) != SSA_NAME || !is_private (name)))
      return {};
  return unrolled_loop{ m_steps, as_a<gassign *> (SSA_NAME_DEF_STMT (m_next)) };
}

} // namespace

std::optional<unrolled_loop>
read_unrolled (gassign *load)
{
  class loop *loop = gimple_bb (load)->loop_father;
  if (loop->header != gimple_bb (load) || loop->latch == nullptr
      || loop->inner != nullptr || EDGE_COUNT (loop->header->preds) != 2
      || !gimple_seq_singleton_p (phi_nodes (loop->header)))
    return {};
  gphi *cursor = gsi_start_phis (loop->header).phi ();
  tree name = gimple_phi_result (cursor);
  if (!POINTER_TYPE_P (TREE_TYPE (name))
      || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name))
    return {};
  std::optional<unrolled_loop> found
      = unrolled_reader (loop, cursor, TREE_TYPE (gimple_assign_lhs (load)))
            .read ();
  return found && found->steps.front ().load == load ? found : std::nullopt;
}

std::function<void ()>
roll_up (const unrolled_loop &loop)
{
  struct operand
  {
    gimple *stmt;
    unsigned number;
    tree value;
  };
  std::vector<operand> former;
  const auto replace = [&] (gimple *stmt, unsigned number, tree value) {
    former.push_back ({ stmt, number, gimple_op (stmt, number) });
    gimple_set_op (stmt, number, value);
    update_stmt (stmt);
  };
  replace (loop.advance, 2, size_one_node);
  for (auto step = loop.steps.begin () + 1; step != loop.steps.end (); ++step)
    if (auto *multiway = dyn_cast<gswitch *> (step->test))
      replace (step->test, 0, value_for (multiway, step->onward));
    else
      {
        // Of the three ways to order two constants, one gives each outcome.
        const bool holds = (step->onward->flags & EDGE_TRUE_VALUE) != 0;
        for (const int left : { 0, 1, 2 })
          if (tree number = build_int_cst (integer_type_node, left);
              integer_onep (fold_build2 (gimple_cond_code (step->test),
                                         boolean_type_node, number,
                                         integer_one_node))
              == holds)
            {
              replace (step->test, 0, number);
              replace (step->test, 1, integer_one_node);
              break;
            }
      }
  return [former] {
    for (const auto &[stmt, number, value] : former)
      {
        gimple_set_op (stmt, number, value);
        update_stmt (stmt);
      }
  };
}

void
finish_rolling (const unrolled_loop &loop)
{
  // The bytes of the other steps may no longer be there to be read.
  tree byte = gimple_assign_lhs (loop.steps.front ().load);
  for (auto step = loop.steps.begin () + 1; step != loop.steps.end (); ++step)
    {
      gimple_stmt_iterator at = gsi_for_stmt (step->load);
      gimple_assign_set_rhs_from_tree (&at, byte);
      update_stmt (gsi_stmt (at));
    }
  class loop *rolled = gimple_bb (loop.advance)->loop_father;
  // GCC may have found that the cursor is a multiple of the steps.
  for (const unrolled_step &step : loop.steps)
    reset_flow_sensitive_info_in_bb (gimple_bb (step.load));
  reset_flow_sensitive_info_in_bb (gimple_bb (loop.advance));
  reset_flow_sensitive_info_in_bb (loop.steps.front ().exit->dest);
  rolled->any_upper_bound = rolled->any_likely_upper_bound
      = rolled->any_estimate = false;
}

} // namespace switchlower::loops
