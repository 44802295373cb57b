// The stand-in for a processor that has no table of its own.

#include "core/cost/machine.h"

namespace switchlower
{

// Assumes only a plain RISC, and makes tables and multiplications earn their
// place.
machine
cautious_machine (unsigned word_bits)
{
  machine m;
  m.name = "generic";
  m.word_bits = word_bits;
  m.predicts_branches = m.out_of_order = true;
  m.arithmetic = m.shift = m.compare = m.scale = { 1, 1, 4 };
  m.rotate = m.bit_test = m.materialise = { 2, 2, 8 };
  m.load = { 2, 4, 4 };
  m.string_call = { 15, 15, 16 };
  m.string_call_cycles_per_byte = 1;
  m.short_constant_bits = 12;
  m.constant = m.table_address = m.pic_table_address = { 2, 0, 8 };
  m.long_constant = { 4, 0, 16 };
  m.branch = { 1, 0, 4 };
  m.taken_cycles = 1;
  m.mispredict_cycles = 8;
  m.jump = { 6, 4, 12 };
  m.jump_mispredict_cycles = 10;
  m.pic_entry = m.arithmetic;
  m.cold_load_cycles = 2;
  m.statement_bytes = m.arm_end_bytes = 4;
  return m;
}

} // namespace switchlower
