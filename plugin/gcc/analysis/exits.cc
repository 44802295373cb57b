// Finds what is live where a chain is left, and numbers the distinct exits.

#include "gcc/analysis/exits.h"

namespace switchlower
{
namespace
{

bool
same (const std::vector<tree> &a, const std::vector<tree> &b)
{
  return std::equal (a.begin (), a.end (), b.begin (), b.end (),
                     [] (tree x, tree y) { return operand_equal_p (x, y, 0); });
}

} // namespace

bool
differ_in_constants (const chain_exit &a, const chain_exit &b)
{
  return a.original->dest == b.original->dest
         && same (a.live_values, b.live_values)
         && std::equal (
             a.phi_values.begin (), a.phi_values.end (), b.phi_values.begin (),
             [] (tree x, tree y) {
               return operand_equal_p (x, y, 0)
                      || (is_gimple_min_invariant (x)
                          && is_gimple_min_invariant (y)
                          && !is_bit_precise (TREE_TYPE (x))
                          && (INTEGRAL_TYPE_P (TREE_TYPE (x))
                              || POINTER_TYPE_P (TREE_TYPE (x))
                              || SCALAR_FLOAT_TYPE_P (TREE_TYPE (x))));
             });
}

std::vector<tree>
handed_values (const chain_exit &exit)
{
  std::vector<tree> values = exit.phi_values;
  values.insert (values.end (), exit.live_values.begin (),
                 exit.live_values.end ());
  return values;
}

bool
hand_over_alike (const chain_exit &a, const chain_exit &b)
{
  if (a.original->dest != b.original->dest)
    return false;
  const std::vector<tree> ours = handed_values (a);
  const std::vector<tree> theirs = handed_values (b);
  return std::equal (ours.begin (), ours.end (), theirs.begin (), theirs.end (),
                     [] (tree x, tree y) {
                       return operand_equal_p (x, y, 0)
                              || (TREE_CONSTANT (x) && TREE_CONSTANT (y));
                     });
}

std::vector<tree>
names_defined (basic_block block, gimple *first)
{
  std::vector<tree> names;
  if (first == nullptr)
    for (gphi_iterator at = gsi_start_nonvirtual_phis (block); !gsi_end_p (at);
         gsi_next_nonvirtual_phi (&at))
      names.push_back (gimple_phi_result (at.phi ()));
  for (gimple_stmt_iterator at
       = first != nullptr ? gsi_for_stmt (first) : gsi_start_bb (block);
       !gsi_end_p (at); gsi_next (&at))
    if (tree name = gimple_get_lhs (gsi_stmt (at));
        name != NULL_TREE && TREE_CODE (name) == SSA_NAME)
      names.push_back (name);
  return names;
}

std::vector<basic_block>
blocks_needing (tree name)
{
  std::vector<basic_block> blocks;
  std::set<basic_block> visited{ gimple_bb (SSA_NAME_DEF_STMT (name)) };
  const auto add = [&] (basic_block block) {
    if (visited.insert (block).second)
      blocks.push_back (block);
  };

  imm_use_iterator uses;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, uses, name)
    if (auto *merge = dyn_cast<gphi *> (USE_STMT (use)))
      add (gimple_phi_arg_edge (merge, PHI_ARG_INDEX_FROM_USE (use))->src);
    else if (!is_gimple_debug (USE_STMT (use)))
      add (gimple_bb (USE_STMT (use)));
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
  for (std::size_t i = 0; i < blocks.size (); ++i)
    for (edge incoming : blocks[i]->preds)
      add (incoming->src);
  return blocks;
}

void
exit_table::track (tree name)
{
  for (basic_block block : blocks_needing (name))
    m_needed[block].push_back (name);
}

std::optional<std::size_t>
exit_table::number (edge taken, const std::function<tree (tree)> &expression)
{
  chain_exit found{ taken, {}, m_needed[taken->dest], {} };
  for (gphi_iterator at = gsi_start_nonvirtual_phis (taken->dest);
       !gsi_end_p (at); gsi_next_nonvirtual_phi (&at))
    found.phi_values.push_back (
        expression (PHI_ARG_DEF_FROM_EDGE (at.phi (), taken)));
  for (tree name : found.live_names)
    found.live_values.push_back (
        SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name) ? NULL_TREE : expression (name));

  hashval_t hash = taken->dest->index;
  for (const std::vector<tree> *values :
       { &found.phi_values, &found.live_values })
    for (tree value : *values)
      {
        if (value == NULL_TREE)
          return std::nullopt;
        hash = iterative_hash_expr (value, hash);
      }

  for (auto [at, end] = m_by_hash.equal_range (hash); at != end; ++at)
    if (const chain_exit &other = exits[at->second];
        other.original->dest == taken->dest
        && same (other.phi_values, found.phi_values)
        && same (other.live_values, found.live_values))
      return at->second;
  m_by_hash.emplace (hash, exits.size ());
  exits.push_back (std::move (found));
  return exits.size () - 1;
}

} // namespace switchlower
