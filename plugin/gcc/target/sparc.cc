// SPARC, from V7 to V9.

#include "gcc/target/target.h"

namespace switchlower
{
namespace
{

machine
tuned_machine ()
{
  switch (sparc_cpu)
    {
    case PROCESSOR_V7:
    case PROCESSOR_CYPRESS:
      return sparc_v7 ();
    case PROCESSOR_SUPERSPARC:
    case PROCESSOR_HYPERSPARC:
      return supersparc ();
    default:
      // GCC lists the V9 processors last; the others are simple V8 pipelines.
      return sparc_cpu >= PROCESSOR_V9 ? sparc_v9 () : leon3 ();
    }
}

} // namespace

// -mtune gives the timings, and -mcpu the instructions that exist.
architecture
current_architecture ()
{
  architecture arch{ tuned_machine () };
  arch.cpu.word_bits = BITS_PER_WORD;
  if (!TARGET_HARD_MUL && !TARGET_ARCH64)
    arch.cpu.multiply.reset ();
  if (!TARGET_V9)
    arch.cpu.select.reset ();
  arch.address_offset_bits = 32;
  // GCC's workarounds look only at the next instruction, even an empty one.
  if (sparc_fix_at697f != 0 || sparc_fix_gr712rc != 0 || sparc_fix_ut699 != 0
      || sparc_fix_ut700 != 0)
    arch.inspects_neighbours = "an -mfix- option";
  arch.has_register_windows = !TARGET_FLAT;
  return arch;
}

} // namespace switchlower
