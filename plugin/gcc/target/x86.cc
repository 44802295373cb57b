// x86, with 32 or 64 bits.

#include "gcc/target/target.h"

namespace switchlower
{

architecture
current_architecture ()
{
  architecture arch{ x86 (BITS_PER_WORD) };
  if (!TARGET_CMOVE)
    arch.cpu.select.reset ();
  if (!TARGET_SSE2)
    arch.cpu.vector_match.reset ();
  arch.address_offset_bits = ix86_cmodel == CM_SMALL_PIC ? 32 : POINTER_SIZE;
  if (ix86_cmodel == CM_KERNEL)
    arch.runs_unmapped = "-mcmodel=kernel";
  if (cfun->machine->indirect_branch_type != indirect_branch_keep
      && cfun->machine->indirect_branch_type != indirect_branch_unset)
    arch.guards_speculation = "-mindirect-branch";
  arch.byte_mask_builtin = "__builtin_ia32_pmovmskb128";
  return arch;
}

} // namespace switchlower
