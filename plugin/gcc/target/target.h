// What the plugin needs to know about the machine that GCC compiles for.  Each
// architecture has one file here, and configure picks it.

#ifndef SWITCHLOWER_GCC_TARGET_TARGET_H
#define SWITCHLOWER_GCC_TARGET_TARGET_H

#include "core/cost/cost_model.h"

#include "gcc/gcc_api.h"

namespace switchlower
{

// As the flags and attributes of the current function set it up.
struct architecture
{
  machine cpu;
  // The width of a table entry that holds an address as a distance, if the
  // linker is known to work those out.
  std::optional<unsigned> address_offset_bits{};
  // The flag, if any, that says that the code may run where it was not linked.
  const char *runs_unmapped = nullptr;
  // The flag, if any, that guards indirect jumps against speculation.
  const char *guards_speculation = nullptr;
  // The flag, if any, under which an asm would hide code from a workaround.
  const char *inspects_neighbours = nullptr;
  // A leaf function saves opening one.
  bool has_register_windows = false;
  // Scanner loops may read aligned words, with no Memcheck to object.
  bool skips_by_words = false;
  // The builtin that gathers the top bits of a vector of 16 bytes.
  const char *byte_mask_builtin = nullptr;
  // The one that looks each byte up in a vector, where that may be used.
  const char *byte_shuffle_builtin = nullptr;
};

architecture current_architecture ();

target current_target ();

// Whether a table holds addresses as distances from itself, since whole ones
// would have it written to when the program is loaded.
bool addresses_are_relative ();

// The declarations of the architecture's builtins.
tree byte_mask_function ();
tree byte_shuffle_function ();

} // namespace switchlower

#endif
