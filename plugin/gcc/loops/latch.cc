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

// The edge by which LATCH nearly always goes back to the start of a dispatch.
edge
way_round (basic_block latch)
{
  for (edge back : latch->succs)
    if (rtx_insn *end = BB_END (back->dest);
        (back->flags & EDGE_DFS_BACK) != 0
        && back->probability > profile_probability::likely ()
        && !forbids_threading (end)
        && (is_planned_test (end)
            || (has_planned_jumps () && tablejump_p (end, nullptr, nullptr))))
      return back;
  return nullptr;
}

// The jumps to LATCH that take more time than a copy of it is worth.
std::vector<edge>
jumps_to_replace (basic_block latch, const machine &cpu)
{
  const std::optional<unsigned> length = length_of_test (latch);
  if (!length || !latch->count.nonzero_p () || way_round (latch) == nullptr)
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

// The first instruction of HEAD, if it only works out an address for the
// second.
rtx_insn *
address_step (basic_block head)
{
  std::vector<rtx_insn *> code;
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS (head, insn)
  if (NONDEBUG_INSN_P (insn))
    code.push_back (insn);
  if (code.size () < 2 || !can_be_copied (code[0])
      || GET_CODE (PATTERN (code[0])) != SET)
    return nullptr;
  rtx address = SET_DEST (PATTERN (code[0]));
  rtx source = SET_SRC (PATTERN (code[0]));
  rtx load = single_set (code[1]);
  return REG_P (address) && fixed_regs[REGNO (address)] == 0
                 && (GET_CODE (source) == ASHIFT || GET_CODE (source) == PLUS)
                 && !contains_mem_rtx_p (source)
                 && reg_overlap_mentioned_p (address, source) == 0
                 && load != NULL_RTX && contains_mem_rtx_p (SET_SRC (load))
                 && reg_overlap_mentioned_p (address, SET_SRC (load)) != 0
             ? code[0]
             : nullptr;
}

// The comparison that ends the block from which E comes, if STEP may be done
// just before it.
rtx_insn *
comparison_to_precede (edge e, rtx_insn *step)
{
  rtx_insn *jump = BB_END (e->src);
  if (!JUMP_P (jump) || any_condjump_p (jump) == 0 || onlyjump_p (jump) == 0)
    return nullptr;
  rtx address = SET_DEST (PATTERN (step));
  for (edge other : e->src->succs)
    for (unsigned reg = REGNO (address); reg < END_REGNO (address); ++reg)
      if (other != e && REGNO_REG_SET_P (df_get_live_in (other->dest), reg))
        return nullptr;
  rtx_insn *comparison = prev_nonnote_nondebug_insn_bb (jump);
  return comparison != nullptr && NONJUMP_INSN_P (comparison)
                 && modified_in_p (PATTERN (step), comparison) == 0
                 && reg_referenced_p (address, PATTERN (comparison)) == 0
                 && reg_referenced_p (address, PATTERN (jump)) == 0
             ? comparison
             : nullptr;
}

// Where instructions issue in groups, the address of the next index is free
// beside the latch's comparison.  That leaves the delay slot to its load.
void
work_out_address_early (edge back)
{
  basic_block head = back->dest;
  rtx_insn *step = address_step (head);
  if (step == nullptr || EDGE_COUNT (head->preds) != 2)
    return;
  edge entry = EDGE_PRED (head, EDGE_PRED (head, 0) == back ? 1 : 0);
  if (entry->src == ENTRY_BLOCK_PTR_FOR_FN (cfun) || !single_succ_p (entry->src)
      || (entry->flags & (EDGE_COMPLEX | EDGE_CROSSING)) != 0)
    return;
  df_analyze ();
  rtx_insn *comparison = comparison_to_precede (back, step);
  if (comparison == nullptr)
    return;
  emit_insn_before (copy_insn (PATTERN (step)), comparison);
  // Or it would be put back in the delay slot.
  emit_insn_before (gen_blockage (), comparison);
  emit_insn_after (copy_insn (PATTERN (step)), BB_END (split_edge (entry)));
  delete_insn (step);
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
    const std::vector<edge> jumps = jumps_to_replace (fn);
    std::unordered_set<basic_block> seen;
    if (flag_delayed_branch != 0 && !current_architecture ().cpu.expects_taken)
      for (edge e : jumps)
        if (seen.insert (e->dest).second)
          work_out_address_early (way_round (e->dest));
    for (edge e : jumps)
      {
        basic_block copy = duplicate_block (e->dest, e, nullptr);
        unlink_block (copy);
        link_block (copy, e->src);
      }
  });
}

} // namespace switchlower
