// A jump table is handed to GCC as a switch whose default is unreachable.  Once
// value-range propagation sees that the cases cover the index, it makes one of
// them the default, and the expander would then check the range after all.  So
// just before expansion such a switch is read, planned and proved once more, as
// a jump that has a slot for every key.

#include "core/cost/tuning.h"
#include "core/search/planner.h"

#include "gcc/support/keys.h"
#include "gcc/support/marks.h"
#include "gcc/support/simple_pass.h"
#include "gcc/support/values.h"
#include "gcc/switch/emit.h"
#include "gcc/switch/read.h"
#include "gcc/switch/seal.h"
#include "gcc/target/target.h"

namespace switchlower
{
namespace
{

// All keys from the least to the greatest that is listed or possible, unless
// that is far more than are listed.
std::optional<interval>
keys_to_cover (const gswitch *stmt, const index_facts &index)
{
  const key_space &space = index.space;
  const auto key_of = [&] (tree bound) {
    return space.flip (pattern_of (bound, space.bits));
  };
  tree final = gimple_switch_label (stmt, gimple_switch_num_labels (stmt) - 1);
  const key first = key_of (CASE_LOW (gimple_switch_label (stmt, 1)));
  const key last = key_of (CASE_HIGH (final) != NULL_TREE ? CASE_HIGH (final)
                                                          : CASE_LOW (final));
  const interval all{ std::min (first, index.possible.front ().low),
                      std::max (last, space.possible_up_to (
                                          index.possible.back ().high)) };
  if (std::max (first - all.low, all.high - last) > tuning::most_restored_slots)
    return {};
  return all;
}

void
seal (gswitch *stmt, const key_space &space, interval keys)
{
  basic_block block = gimple_bb (stmt);
  const switch_site site
      = read_cases (stmt, { { space.bits, space.is_signed }, { keys } });
  // The jump takes over the switch's edges, so it must need each of them.
  if (site.entries.size () != EDGE_COUNT (block->succs))
    return;
  const plan sealed = plan_bare_jump (site.problem, is_threaded (stmt));
  require_proof (stmt, site.problem, *sealed.root);

  const auto &jump = std::get<jump_node> (sealed.root->action);
  std::vector<basic_block> successors;
  for (const node_ptr &successor : jump.successors)
    successors.push_back (
        site.entries[std::get<exit_node> (successor->action).arm]->dest);
  builder code (block, gimple_location (stmt));
  tree slot = value_emitter (code, gimple_switch_index (stmt), space)
                  .integer (jump.slot, integer_type (space.bits));
  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  gsi_remove (&at, true);
  emit_jump (code, jump, slot, successors);
}

} // namespace

bool
may_seal (function *)
{
  return optimize > 0 && !sanitize_flags_p (SANITIZE_UNREACHABLE);
}

void
seal_jumps (function *fn)
{
  std::vector<gswitch *> opened;
  for (gswitch *stmt : switches_in (fn, 2))
    if (is_planned (stmt)
        && !is_never_reached (gimple_switch_default_bb (fn, stmt)))
      opened.push_back (stmt);
  if (opened.empty ())
    return;
  const std::vector<index_facts> facts
      = read_indexes (opened, true, current_target ().cpu);
  free_dominance_info (CDI_DOMINATORS);
  for (std::size_t i = 0; i < opened.size (); ++i)
    if (!facts[i].possible.empty ())
      if (const auto keys = keys_to_cover (opened[i], facts[i]))
        seal (opened[i], facts[i].space, *keys);
}

} // namespace switchlower
