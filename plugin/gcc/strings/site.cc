// Finds the blocks that may belong to a chain, and the length test that may
// open it.

#include "gcc/strings/site.h"

namespace switchlower::strings
{
namespace
{

// Of the length tests above a comparison, this many are tried as the start.
constexpr std::size_t most_starts = 8;
constexpr unsigned most_blocks_above = 300;
// GCC folds comparisons of up to this many bytes into loads.
constexpr HOST_WIDE_INT widest_folded = 8;

gimple *
last_statement (basic_block block)
{
  return gsi_stmt (gsi_last_nondebug_bb (block));
}

// The integer that VALUE is computed from, by conversions and with constants.
tree
origin (tree value)
{
  while (TREE_CODE (value) == SSA_NAME)
    {
      const auto *step = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (value));
      if (step == nullptr)
        break;
      tree operand = gimple_assign_rhs1 (step);
      if (!gimple_assign_cast_p (step) || TREE_CODE (operand) != SSA_NAME
          || TREE_CODE (TREE_TYPE (operand)) != INTEGER_TYPE
          || TYPE_PRECISION (TREE_TYPE (operand))
                 > TYPE_PRECISION (TREE_TYPE (value)))
        break;
      value = operand;
    }
  return value;
}

bool
compares_in (basic_block block)
{
  for (auto at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
    if (as_literal_call (gsi_stmt (at)))
      return true;
  return false;
}

bool
is_about_subject (const gimple *definition, const address &subject)
{
  const std::optional<address> place = as_integer_load (definition);
  return as_literal_call (definition)
         || (place && operand_equal_p (place->base, subject.base, 0)
             && IN_RANGE (place->offset - subject.offset, 0, widest_folded));
}

// The integer, if any, that BLOCK compares with constants.
tree
tested_integer (basic_block block)
{
  if (!ends_in_branch (block))
    return NULL_TREE;
  gimple *last = last_statement (block);
  if (is_a<gcond *> (last) && TREE_CODE (gimple_cond_rhs (last)) != INTEGER_CST)
    return NULL_TREE;
  tree value = origin (is_a<gcond *> (last)
                           ? gimple_cond_lhs (last)
                           : gimple_switch_index (as_a<gswitch *> (last)));
  return TREE_CODE (value) == SSA_NAME
                 && TREE_CODE (TREE_TYPE (value)) == INTEGER_TYPE
                 && TYPE_PRECISION (TREE_TYPE (value)) <= 64
                 && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (value)
             ? value
             : NULL_TREE;
}

} // namespace

bool
can_skip (gimple *statement)
{
  switch (gimple_code (statement))
    {
    case GIMPLE_DEBUG:
    case GIMPLE_LABEL:
    case GIMPLE_NOP:
    case GIMPLE_PREDICT:
    case GIMPLE_COND:
    case GIMPLE_SWITCH:
      return true;
    case GIMPLE_ASSIGN:
      return gimple_clobber_p (statement)
             || (gimple_vdef (statement) == NULL_TREE
                 && !gimple_has_side_effects (statement)
                 && !gimple_could_trap_p_1 (statement, false, false)
                 && !stmt_could_throw_p (cfun, statement));
    default:
      return as_literal_call (statement) && gimple_vdef (statement) == NULL_TREE
             && !stmt_can_throw_internal (cfun, statement);
    }
}

bool
ends_in_branch (basic_block block)
{
  const gimple *last = last_statement (block);
  return last != nullptr
         && (is_a<const gcond *> (last) || is_a<const gswitch *> (last));
}

bool
can_skip_from (gimple_stmt_iterator at)
{
  for (; !gsi_end_p (at); gsi_next (&at))
    if (!can_skip (gsi_stmt (at)))
      return false;
  return true;
}

std::vector<gcall *>
calls_in_order ()
{
  std::vector<int> order (n_basic_blocks_for_fn (cfun));
  order.resize (pre_and_rev_post_order_compute (nullptr, order.data (), false));
  std::vector<gcall *> calls;
  for (const int index : order)
    for (gimple_stmt_iterator at
         = gsi_start_bb (BASIC_BLOCK_FOR_FN (cfun, index));
         !gsi_end_p (at); gsi_next (&at))
      if (auto *call = dyn_cast<gcall *> (gsi_stmt (at)))
        calls.push_back (call);
  return calls;
}

std::vector<chain_site>
sites_with_length (gcall *anchor)
{
  const address subject = decompose (as_literal_call (anchor)->subject);
  std::vector<chain_site> sites;
  unsigned climbed = 0;
  for (basic_block block = gimple_bb (anchor);
       can_skip_from (gsi_start_bb (block));)
    {
      basic_block above = get_immediate_dominator (CDI_DOMINATORS, block);
      if (above == ENTRY_BLOCK_PTR_FOR_FN (cfun)
          || above->loop_father != block->loop_father
          || ++climbed > most_blocks_above)
        break;
      if (tree length = tested_integer (above);
          length != NULL_TREE
          && !is_about_subject (SSA_NAME_DEF_STMT (length), subject)
          && (sites.empty () || length == sites[0].length))
        sites.push_back ({ last_statement (above), anchor, length });
      // A chain from further up would have been found from that comparison.
      if (compares_in (above))
        break;
      block = above;
    }
  std::reverse (sites.begin (), sites.end ());
  sites.resize (std::min (sites.size (), most_starts));
  return sites;
}

} // namespace switchlower::strings
