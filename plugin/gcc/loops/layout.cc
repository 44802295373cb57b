#include "gcc/loops/layout.h"

namespace switchlower
{

bool
can_be_copied (rtx_insn *insn)
{
  const bool is_branch
      = JUMP_P (insn) && onlyjump_p (insn) != 0 && !CROSSING_JUMP_P (insn);
  return (is_branch || NONJUMP_INSN_P (insn)) && !RTX_FRAME_RELATED_P (insn)
         && asm_noperands (PATTERN (insn)) < 0
         && GET_CODE (PATTERN (insn)) != ASM_INPUT
         && GET_CODE (PATTERN (insn)) != UNSPEC_VOLATILE
         && find_reg_note (insn, REG_ARGS_SIZE, NULL_RTX) == NULL_RTX
         && (targetm.cannot_copy_insn_p == nullptr
             || !targetm.cannot_copy_insn_p (insn));
}

void
change_layout (function *fn, const std::function<void ()> &change)
{
  // This is only a last step of block reordering, and keeps to the partitions.
  const bool was_complete = crtl->bb_reorder_complete;
  crtl->bb_reorder_complete = false;
  cfg_layout_initialize (CLEANUP_NO_PARTITIONING);
  crtl->bb_reorder_complete = was_complete;

  change ();

  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, fn)
    if (block->next_bb != EXIT_BLOCK_PTR_FOR_FN (fn))
      block->aux = block->next_bb;
  cfg_layout_finalize ();
  FOR_EACH_BB_FN (block, fn)
    df_recompute_luids (block);
}

} // namespace switchlower
