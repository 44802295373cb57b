#include "core/cost/tuning.h"

#include "gcc/loops/initialised.h"

#include "gcc/support/walks.h"

namespace switchlower::loops
{
namespace
{

bool
branches_on (basic_block block, tree name, algebra &sums)
{
  if (const auto *test
      = safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_nondebug_bb (block))))
    for (tree side : { gimple_cond_lhs (test), gimple_cond_rhs (test) })
      if (const std::optional<linear> sum = sums.initial (side);
          side == name || (sum && sums.names_in (*sum).count (name) > 0))
        return true;
  return false;
}

// Where the cursor has been found to equal the end, GCC may take it for that.
bool
was_just_tested (tree name, edge e, algebra &sums)
{
  basic_block block = e->src;
  while (single_succ_p (block) && single_pred_p (block))
    block = single_pred (block);
  return branches_on (block, name, sums);
}

using block_set = std::unordered_set<basic_block>;

// Whether each way from NAME's definition to one of GOALS branches on it.
bool
is_tested_before (tree name, const block_set &goals, algebra &sums)
{
  basic_block home = gimple_bb (SSA_NAME_DEF_STMT (name));
  std::vector<basic_block> pending{ home != nullptr
                                        ? home
                                        : ENTRY_BLOCK_PTR_FOR_FN (cfun) };
  block_set seen;
  while (!pending.empty ())
    {
      basic_block block = pending.back ();
      pending.pop_back ();
      if (seen.size () > tuning::most_blocks_searched)
        return false;
      if (seen.insert (block).second && !branches_on (block, name, sums))
        for (edge e : block->succs)
          {
            if (goals.count (e->dest) > 0)
              return false;
            pending.push_back (e->dest);
          }
    }
  return true;
}

// Whether NAME only merges values that have been tested by then, as happens to
// the end throughout a state machine.
bool
merges_tested (tree name, algebra &sums)
{
  std::vector<tree> pending{ name };
  std::unordered_set<tree> seen;
  std::vector<tree> sources;
  block_set merging;
  while (!pending.empty () && seen.size () <= tuning::most_blocks_searched)
    {
      tree value = pending.back ();
      pending.pop_back ();
      if (TREE_CODE (value) != SSA_NAME || !seen.insert (value).second)
        continue;
      if (auto *phi = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (value)))
        {
          merging.insert (gimple_bb (phi));
          for (unsigned i = 0; i < gimple_phi_num_args (phi); ++i)
            if (tree merged = gimple_phi_arg_def (phi, i);
                !was_just_tested (merged, gimple_phi_arg_edge (phi, i), sums))
              pending.push_back (merged);
        }
      else
        sources.push_back (value);
    }
  return pending.empty () && !merging.empty ()
         && std::all_of (sources.begin (), sources.end (), [&] (tree source) {
              return is_tested_before (source, merging, sums);
            });
}

// Memcheck would already have objected to an address.
bool
is_followed_before (tree name, basic_block goal)
{
  const std::vector<gimple *> users = users_of (name);
  return std::any_of (users.begin (), users.end (), [&] (gimple *user) {
    tree base = gimple_assign_load_p (user)
                    ? get_base_address (gimple_assign_rhs1 (user))
                    : NULL_TREE;
    return base != NULL_TREE && TREE_CODE (base) == MEM_REF
           && TREE_OPERAND (base, 0) == name && gimple_bb (user) != goal
           && dominated_by_p (CDI_DOMINATORS, goal, gimple_bb (user));
  });
}

bool
is_tested (tree name, byte_reading &loop)
{
  basic_block goal = gimple_bb (loop.load);
  return is_followed_before (name, goal)
         || (gimple_bb (SSA_NAME_DEF_STMT (name)) != goal
             && is_tested_before (name, { goal }, loop.sums))
         || merges_tested (name, loop.sums);
}

// NAMES, and the pointers that they are stepped or merged from.
std::set<tree>
with_origins (std::set<tree> names)
{
  std::vector<tree> pending (names.begin (), names.end ());
  const auto add = [&] (tree source) {
    if (names.insert (source).second)
      pending.push_back (source);
  };
  while (!pending.empty ())
    {
      tree name = pending.back ();
      pending.pop_back ();
      if (name == NULL_TREE || TREE_CODE (name) != SSA_NAME)
        continue;
      gimple *stmt = SSA_NAME_DEF_STMT (name);
      if (auto *phi = dyn_cast<gphi *> (stmt))
        for (unsigned i = 0; i < gimple_phi_num_args (phi); ++i)
          add (gimple_phi_arg_def (phi, i));
      else if (is_gimple_assign (stmt) && !gimple_assign_single_p (stmt))
        add (gimple_assign_rhs1 (stmt));
    }
  return names;
}

// Whether NAME is among the origins of CURSOR, as a pointer or made a number.
bool
is_start_of (const std::set<tree> &cursor, tree name)
{
  const gimple *stmt = SSA_NAME_DEF_STMT (name);
  tree pointer
      = gimple_assign_cast_p (stmt) && !POINTER_TYPE_P (TREE_TYPE (name))
            ? gimple_assign_rhs1 (stmt)
            : name;
  return POINTER_TYPE_P (TREE_TYPE (pointer))
         && with_origins (cursor).count (pointer) > 0;
}

} // namespace

bool
is_initialised (const linear &end, byte_reading &loop)
{
  const std::set<tree> names = loop.sums.names_in (end);
  const std::set<tree> in_cursor = loop.sums.names_in (loop.address);
  return std::all_of (names.begin (), names.end (), [&] (tree name) {
    // In `text + size' the pointer is often that from which the cursor started.
    return name != NULL_TREE
           && (TREE_CODE (name) != SSA_NAME || in_cursor.count (name) > 0
               || (names.size () > 1 && is_start_of (in_cursor, name))
               || is_tested (name, loop));
  });
}

} // namespace switchlower::loops
