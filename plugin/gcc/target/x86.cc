// x86, with 32 or 64 bits.

#include "gcc/target/target.h"

namespace switchlower
{

namespace
{

// GCC's tables know how the processor of -mtune differs from the usual one.
machine
tuned_machine ()
{
  machine cpu = x86 (BITS_PER_WORD);
  if (ix86_tune == PROCESSOR_GENERIC || optimize_size != 0)
    return cpu;
  const double one = COSTS_N_INSNS (1);
  constexpr int for_32_bits = 2;
  const double slowness
      = ix86_cost->mult_init[for_32_bits] / one / cpu.multiply->latency;
  cpu.multiply->latency *= slowness;
  cpu.multiply->cycles *= slowness;
  if (TARGET_ONE_IF_CONV_INSN)
    cpu.select->cycles *= 2;
  // GCC counts a branch as three instructions on most.  Its other values are
  // rough, so they move the penalty only a little.
  const double penalty = std::clamp (ix86_branch_cost / 3.0, 0.7, 1.3);
  cpu.mispredict_cycles *= penalty;
  cpu.jump_mispredict_cycles *= penalty;
  return cpu;
}

} // namespace

architecture
current_architecture ()
{
  architecture arch{ tuned_machine () };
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
  if (TARGET_SSSE3)
    arch.byte_shuffle_builtin = "__builtin_ia32_pshufb128";
  return arch;
}

} // namespace switchlower
