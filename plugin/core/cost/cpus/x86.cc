// x86 processors.

#include "core/cost/machine.h"

namespace switchlower
{

// Cycles are rounded from `make bench-calibrate` on an AMD Zen 5; bytes are the
// usual encodings.
machine
x86 (unsigned word_bits)
{
  machine m;
  m.name = word_bits == 64 ? "x86-64" : "x86";
  m.word_bits = word_bits;
  m.byte_arithmetic = m.unaligned_loads = true;
  m.predicts_branches = m.out_of_order = true;
  m.arithmetic = { 0.25, 1, 2 };
  m.shift = { 0.3, 1, 2.5 };
  m.rotate = m.shift;
  m.compare = { 0.05, 0, 2 };  // fuses with its branch
  m.bit_test = { 0.3, 1, 10 }; // for size GCC moves, shifts and masks
  m.materialise = { 0.4, 2, 4 };
  m.multiply = { 0.35, 3, 2 };
  m.count_zeros = { 0.5, 2, 4 };
  m.select = { 0.35, 2, 5 };
  m.load = { 0.35, 4, 4 };
  m.vector_match = { 1, 13, 12 };
  m.string_call = { 6.5, 20, 17 };
  m.short_constant_bits = 8;
  m.short_constant = { 0, 0, 1 };
  m.constant = { 0, 0, 4 };
  m.long_constant = { 0.25, 0, 11 };
  m.branch = { 0.45, 1, 2.5 };
  m.near_branch_reach = 127;
  m.far_branch_bytes = 4;
  m.taken_cycles = 0.7;
  m.mispredict_cycles = 25;
  m.jump = { 2.2, 5, 7 };
  m.jump_mispredict_cycles = 26;
  m.steady_jump_cycles = 1;
  m.patterned_jump_cycles = 3.2;
  m.threaded_jump_cycles = 0.5;
  m.table_address = { 0, 0, 3 };
  m.pic_table_address = { 0.25, 0, 7 };
  m.pic_entry = { 0.25, 1, 3 };
  m.cold_load_cycles = 1;
  m.statement_bytes = 4;
  m.arm_end_bytes = 2;
  return m;
}

} // namespace switchlower
