//   top:   jmp *table(x)                 jmp top
//   arm:   ...; jmp next          arm:   ...; jmp next
//   next:  ...; jne top           next:  ...; je done
//   done:                         top:   jmp *table(x)
//
// Nothing falls out of an indirect jump, so the blocks that end in one can go
// anywhere.  Behind the loop's latch, they save a taken branch in every round.

#include "core/cost/tuning.h"

#include "gcc/loops/rotate.h"

#include "gcc/loops/layout.h"
#include "gcc/support/marks.h"
#include "gcc/support/options.h"
#include "gcc/target/target.h"

namespace switchlower
{
namespace
{

// Blocks FIRST to LAST belong behind PREDECESSOR.
struct block_move
{
  basic_block first;
  basic_block last;
  basic_block predecessor;
};

// Whether a branch or nothing at all ends BLOCK, so that any successor can
// follow it.
bool
can_fall_out (basic_block block)
{
  if (block == ENTRY_BLOCK_PTR_FOR_FN (cfun))
    return false;
  rtx_insn *end = BB_END (block);
  return JUMP_P (end)
             ? onlyjump_p (end) != 0
                   && (any_condjump_p (end) != 0 || simplejump_p (end) != 0)
             : single_succ_p (block);
}

// How often control runs from the block before BLOCK straight into it.
profile_count
falls_into (basic_block block)
{
  edge e = find_edge (block->prev_bb, block);
  return e != nullptr && can_fall_out (e->src) ? e->count ()
                                               : profile_count::zero ();
}

// Of the blocks that run straight into JUMP, the move that turns the most taken
// branches into fall-throughs.
std::optional<block_move>
best_move (basic_block jump)
{
  if (!tablejump_p (BB_END (jump), nullptr, nullptr)
      || !optimize_bb_for_speed_p (jump))
    return {};
  constexpr std::size_t longest_run = 8;
  std::vector<basic_block> run{ jump };
  while (run.size () < longest_run && falls_into (run.back ()).nonzero_p ())
    run.push_back (run.back ()->prev_bb);

  std::optional<block_move> best;
  profile_count best_gain
      = jump->count.apply_scale (1, tuning::rounds_per_saved_branch);
  for (basic_block first : run)
    for (edge e : first->preds)
      if (can_fall_out (e->src) && (e->flags & EDGE_COMPLEX) == 0
          && e->src != first->prev_bb
          && first->prev_bb != ENTRY_BLOCK_PTR_FOR_FN (cfun)
          && std::count (run.begin (), run.end (), e->src) == 0
          && BB_PARTITION (e->src) == BB_PARTITION (first)
          && BB_PARTITION (jump) == BB_PARTITION (first))
        if (const profile_count gain
            = e->count () - falls_into (first) - falls_into (e->src->next_bb);
            gain > best_gain)
          {
            best = { first, jump, e->src };
            best_gain = gain;
          }
  return best;
}

std::vector<basic_block>
jumps_to_move (function *fn)
{
  std::vector<basic_block> jumps;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, fn)
    if (best_move (block))
      jumps.push_back (block);
  return jumps;
}

} // namespace

bool
has_loops_to_rotate (function *fn)
{
  return has_planned_jumps () && flag_reorder_blocks != 0
         && flag_expensive_optimizations != 0 && optimize > 0
         && current_architecture ().cpu.threaded_jump_cycles
         && settings_for (fn->decl).allows (lowering::thread)
         && !jumps_to_move (fn).empty ();
}

void
rotate_loops (function *fn)
{
  change_layout (fn, [fn] {
    for (basic_block jump : jumps_to_move (fn))
      if (const auto move = best_move (jump))
        for (basic_block block = move->last, end = move->first->prev_bb;
             block != end;)
          {
            basic_block moved = std::exchange (block, block->prev_bb);
            unlink_block (moved);
            link_block (moved, move->predecessor);
          }
  });
}

} // namespace switchlower
