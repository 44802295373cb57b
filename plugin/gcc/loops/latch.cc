//   arm:   ...; b next            arm:   ...; inc i; cmp i, n; bne top; b done
//   next:  inc i; cmp i, n        next:  inc i; cmp i, n
//          bne top                       bne top
//   done:                         done:
//
// In order, the jump to the end of the round takes its cycles every time.  GCC
// makes such copies only for an arm that is likely, which none of many is.

#include "core/cost/tuning.h"

#include "gcc/loops/latch.h"

#include "gcc/loops/layout.h"
#include "gcc/support/marks.h"
#include "gcc/support/options.h"
#include "gcc/target/target.h"

namespace switchlower
{
namespace
{

// The gain has been measured only where a pipeline is modelled.
bool
gains_from_copies (const machine &cpu)
{
  return cpu.worst.has_value ();
}

// The instructions of BLOCK, if it ends in a test and may be copied.
std::optional<unsigned>
length_of_test (basic_block block)
{
  if (EDGE_COUNT (block->succs) != 2 || !JUMP_P (BB_END (block))
      || any_condjump_p (BB_END (block)) == 0 || !can_duplicate_block_p (block))
    return {};
  unsigned length = 0;
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS (block, insn)
  if (NONDEBUG_INSN_P (insn))
    {
      if (!can_be_copied (insn))
        return {};
      ++length;
    }
  return length;
}

// Whether LATCH nearly always goes back to a block that starts a dispatch.
bool
comes_round_to_dispatch (basic_block latch)
{
  return std::any_of (begin (latch->succs), end (latch->succs), [] (edge back) {
    rtx_insn *end = BB_END (back->dest);
    return (back->flags & EDGE_DFS_BACK) != 0
           && back->probability > profile_probability::likely ()
           && (is_planned_test (end)
               || (has_planned_jumps ()
                   && tablejump_p (end, nullptr, nullptr)));
  });
}

// The jumps to LATCH that take more time than a copy of it is worth.
std::vector<edge>
jumps_to_replace (basic_block latch, const machine &cpu)
{
  const std::optional<unsigned> length = length_of_test (latch);
  if (!length || !latch->count.nonzero_p () || !comes_round_to_dispatch (latch))
    return {};
  const double least_share = *length * cpu.statement_bytes
                             / tuning::bytes_worth_a_cycle / cpu.branch.cycles;
  std::vector<edge> found;
  for (edge e : latch->preds)
    if (e->src != latch->prev_bb && single_succ_p (e->src)
        && (e->flags & (EDGE_COMPLEX | EDGE_CROSSING)) == 0
        && optimize_edge_for_speed_p (e) && e->count ().initialized_p ()
        && e->count ().to_sreal_scale (latch->count).to_double ()
               >= least_share)
      found.push_back (e);
  return found;
}

std::vector<edge>
jumps_to_replace (function *fn)
{
  const machine cpu = current_architecture ().cpu;
  mark_dfs_back_edges ();
  std::vector<edge> all;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, fn)
    for (edge e : jumps_to_replace (block, cpu))
      all.push_back (e);
  return all;
}

} // namespace

bool
has_latches_to_copy (function *fn)
{
  return has_planned_tests () && flag_reorder_blocks != 0
         && flag_expensive_optimizations != 0
         && gains_from_copies (current_architecture ().cpu)
         && !settings_for (fn->decl).off
         && settings_for (fn->decl).allows (lowering::thread)
         && !jumps_to_replace (fn).empty ();
}

void
copy_latches (function *fn)
{
  change_layout (fn, [fn] {
    for (edge e : jumps_to_replace (fn))
      {
        basic_block copy = duplicate_block (e->dest, e, nullptr);
        unlink_block (copy);
        link_block (copy, e->src);
      }
  });
}

} // namespace switchlower
