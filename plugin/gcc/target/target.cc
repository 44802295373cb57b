// What follows from the architecture in the same way on all of them.

#include "gcc/target/target.h"

namespace switchlower
{

target
current_target ()
{
  const architecture arch = current_architecture ();
  const unsigned address_bits
      = addresses_are_relative ()
            ? arch.address_offset_bits.value_or (POINTER_SIZE)
            : POINTER_SIZE;
  return { arch.cpu, flag_pic != 0,
           GET_MODE_SIZE (scalar_int_mode (CASE_VECTOR_MODE)),
           address_bits / BITS_PER_UNIT, static_cast<unsigned> (POINTER_SIZE) };
}

bool
addresses_are_relative ()
{
  return flag_pic != 0 || targetm.asm_out.reloc_rw_mask () != 0;
}

// GCC numbers a target's builtins differently in each version, and has no way
// to ask for one by name in every language.  The search starts at CODE, and
// leaves it there for the next.
static tree
find_builtin (const char *name, unsigned &code)
{
  for (;; ++code)
    {
      tree builtin = targetm.builtin_decl (code, true);
      gcc_assert (builtin != error_mark_node);
      if (builtin != NULL_TREE && id_equal (DECL_NAME (builtin), name))
        return builtin;
    }
}

tree
byte_mask_function ()
{
  static unsigned code = 0;
  return find_builtin (current_architecture ().byte_mask_builtin, code);
}

tree
byte_shuffle_function ()
{
  static unsigned code = 0;
  return find_builtin (current_architecture ().byte_shuffle_builtin, code);
}

} // namespace switchlower
