//   cmp   %o0, 31                  cmp    %o0, 31
//   bgu,a default                  bleu,a 1f
//    (the default's first)          (the table's first instruction)
//   (the table)                    b      default
//                               1: (the rest of the table)
//
// GCC makes the likelier side of a branch fall through, which on LEON3 waits
// two cycles for the comparison and mostly wastes the delay slot.  Branching
// over a jump to the rarer side saves both, and moves no block.

#include "core/cost/tuning.h"

#include "gcc/switch/taken.h"

#include "gcc/support/marks.h"
#include "gcc/support/options.h"
#include "gcc/target/target.h"

namespace switchlower
{
namespace
{

// So is a test that falls into one of ours, as a loop's does to go round.
bool
is_part_of_dispatch (basic_block block)
{
  return is_planned_test (BB_END (block))
         || (block->next_bb != EXIT_BLOCK_PTR_FOR_FN (cfun)
             && is_planned_test (BB_END (block->next_bb)));
}

bool
should_not_fall_through (basic_block block)
{
  rtx_insn *jump = BB_END (block);
  if (EDGE_COUNT (block->succs) != 2 || !JUMP_P (jump)
      || any_condjump_p (jump) == 0 || !is_part_of_dispatch (block)
      || onlyjump_p (jump) == 0 || CROSSING_JUMP_P (jump)
      || ANY_RETURN_P (JUMP_LABEL (jump)) || !optimize_bb_for_speed_p (block)
      || reversed_comparison_code (XEXP (SET_SRC (pc_set (jump)), 0), jump)
             == UNKNOWN)
    return false;
  // The way to a jump table is the longest, so a guess must not let it wait.
  if (profile_status_for_fn (cfun) != PROFILE_READ
      && tablejump_p (BB_END (FALLTHRU_EDGE (block)->dest), nullptr, nullptr))
    return true;
  const profile_probability chance = FALLTHRU_EDGE (block)->probability;
  return chance.initialized_p ()
         && chance.to_reg_br_prob_base ()
                >= tuning::worth_taking * REG_BR_PROB_BASE;
}

// Whether BLOCK makes a further test, or reads a table for the switch at SITE.
bool
goes_on_dispatching (basic_block block, location_t site)
{
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS (block, insn)
  if (NONJUMP_INSN_P (insn) && contains_mem_rtx_p (PATTERN (insn))
      && LOCATION_LOCUS (INSN_LOCATION (insn)) == LOCATION_LOCUS (site))
    return true;
  return is_planned_test (BB_END (block));
}

// The jump would lengthen a path that may be the longest.  Only a profile shows
// that to be worth it.
bool
delays_dispatch (basic_block block)
{
  return profile_status_for_fn (cfun) != PROFILE_READ
         && is_planned_test (BB_END (block))
         && goes_on_dispatching (BRANCH_EDGE (block)->dest,
                                 INSN_LOCATION (BB_END (block)));
}

void
branch_over_jump (basic_block block)
{
  basic_block likely = FALLTHRU_EDGE (block)->dest;
  basic_block rare = BRANCH_EDGE (block)->dest;
  basic_block jump = force_nonfallthru (FALLTHRU_EDGE (block));
  if (!invert_jump (as_a<rtx_jump_insn *> (BB_END (block)),
                    block_label (likely), 0))
    return;
  redirect_edge_succ (BRANCH_EDGE (block), likely);
  redirect_edge_and_branch_force (single_succ_edge (jump), rare);
  std::swap (BRANCH_EDGE (block)->probability,
             FALLTHRU_EDGE (block)->probability);
  jump->count = FALLTHRU_EDGE (block)->count ();
  update_br_prob_note (block);
  // Or the filling of delay slots would turn the branch back.
  if (current_architecture ().inspects_neighbours == nullptr)
    emit_insn_before (gen_blockage (), BB_END (jump));
}

} // namespace

bool
wants_tests_taken (function *fn)
{
  return has_planned_tests () && !settings_for (fn->decl).off && optimize > 0
         && flag_delayed_branch != 0
         && current_architecture ().cpu.expects_taken;
}

void
take_likely_sides (function *fn)
{
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, fn)
    if (should_not_fall_through (block) && !delays_dispatch (block))
      branch_over_jump (block);
}

} // namespace switchlower
