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
      return supersparc ();
    case PROCESSOR_HYPERSPARC:
    case PROCESSOR_SPARCLITE86X:
      return hypersparc ();
    case PROCESSOR_LEON3:
    case PROCESSOR_LEON3V7:
      return leon3 ();
    default:
      break;
    }
  // GCC lists the V9 processors last.
  if (sparc_cpu >= PROCESSOR_V9)
    return sparc_v9 ();
  // The others are simple V8 pipelines, alike on average only.
  machine similar = leon3 ();
  similar.worst.reset ();
  // They do not guess, so both sides of a branch cost the same.
  similar.expects_taken = false;
  similar.branch.cycles += 1;
  similar.taken_cycles = 0;
  return similar;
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
  // The workarounds add instructions, and unoptimised code keeps its values in
  // memory.
  if (arch.inspects_neighbours != nullptr || optimize == 0
      || optimize_debug != 0)
    arch.cpu.worst.reset ();
  arch.has_register_windows = !TARGET_FLAT;
  arch.skips_by_words = true;
  return arch;
}

} // namespace switchlower
