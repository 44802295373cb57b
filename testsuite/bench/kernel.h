// A kernel is a C function that runs one switch over an array:
//
//   unsigned NAME (const index_type *input, unsigned long count);
//
// It returns a checksum of the arms taken.

#ifndef SWITCHLOWER_BENCH_KERNEL_H
#define SWITCHLOWER_BENCH_KERNEL_H

#include "shapes.h"

namespace switchlower::bench
{

inline const std::vector<std::string> arm_kinds = { "code", "const", "work" };
inline const std::vector<std::string> kernel_forms
    = { "loop", "call", "dependent" };

// The "dependent" form needs its count to be a multiple of this.
constexpr size_t input_block = 1024;

struct kernel
{
  shape of;
  std::string arms; // One of arm_kinds, or "callee", which cannot be run.
  std::string form = "loop";

  std::string name () const;

  // Writes the C file into FOLDER, and gives its path.
  fs::path write (const fs::path &folder, unsigned seed) const;
};

std::string index_type (const shape &of);

// VALUE as a C constant.
std::string literal (const shape &of, key value);

} // namespace switchlower::bench

#endif
