// SPARC processors.

#include "core/cost/machine.h"

namespace switchlower
{

namespace
{

// What the SPARCs share: 4-byte instructions, 13-bit immediates, sethi for the
// upper 22 bits, and no scaled addressing, rotation or bit test.  ISSUE is what
// a simple instruction adds.
machine
sparc (std::string_view name, double issue)
{
  const auto instructions = [issue] (double count) {
    return instruction{ count * issue, count, count * 4 };
  };
  machine m;
  m.name = name;
  m.shifts_to_scale = true;
  m.arithmetic = m.compare = instructions (1);
  m.shift = m.scale = { 1, 1, 4 };
  m.rotate = { 2 + issue, 3, 12 };
  m.bit_test = { 1 + issue, 2, 12 };
  m.materialise = instructions (1); // addx
  m.string_call = { 14 * issue + 4, 0, 20 };
  m.string_call_cycles_per_byte = 4 + 3 * issue;
  m.short_constant_bits = 13;
  m.constant = instructions (2);
  m.long_constant = instructions (5);
  m.upper_constant_shift = 10;
  m.table_address = instructions (2);
  // sethi, xor and a load from the GOT, after the call that finds the GOT.
  m.pic_table_address = { 6 + 4 * issue, 0, 28 };
  m.pic_entry = instructions (1);
  m.statement_bytes = 4;
  m.arm_end_bytes = 4;
  return m;
}

} // namespace

// CY7C601 and ERC32: a load and a jmpl take two cycles, and there is no
// multiplier.
machine
sparc_v7 ()
{
  machine m = sparc ("v7", 1);
  m.load = { 2.5, 3, 4 };
  // The delay slot mostly holds the next comparison.
  m.branch = { 1.4, 0, 6 };
  m.jump = { 7, 0, 16 };
  return m;
}

// GRLIB's timings: a load takes one cycle and one more if used at once, a jmpl
// three and a multiplication five.  A branch is predicted taken, and otherwise
// waits two cycles for a fresh comparison, so its rarer side is the dearer.
machine
leon3 ()
{
  machine m = sparc ("leon3", 1);
  m.multiply = { 5, 5, 4 };
  // GCC does not schedule for that cycle.
  m.load = { 2, 2, 4 };
  m.expects_taken = true;
  m.branch = { 1.6, 0, 6 };
  m.taken_cycles = 3.6;
  m.jump = { 7, 0, 16 };
  m.worst = worst_case{ 2, 13, 2, 5, 4, 2, 7 };
  return m;
}

// After David Chase: a test costs two cycles, its comparison included, since
// simple instructions issue alongside it; a table with its range check costs
// eight.
machine
supersparc ()
{
  machine m = sparc ("supersparc", 0.4);
  m.multiply = { 4, 4, 4 };
  // Its address has to be ready a cycle early, and addx waits for the flags.
  m.load = { 1.6, 2, 4 };
  m.materialise = { 1.4, 1, 4 };
  m.branch = { 1.6, 0, 6 };
  m.jump = { 5.2, 0, 16 };
  // Half of a long constant is built in the delay slot before it.
  m.constant.cycles /= 2;
  // So is the shift of a bit test.
  m.bit_test.cycles = 2 * m.arithmetic.cycles;
  m.worst = worst_case{ 2, 13, 3, 4, 2, 2, 7 };
  return m;
}

// HyperSPARC and SPARClite 86x, which GCC describes as one: two instructions a
// cycle, and a slow multiplier.
machine
hypersparc ()
{
  machine m = supersparc ();
  m.name = "hypersparc";
  m.multiply = { 17, 17, 4 };
  m.worst.reset ();
  return m;
}

// UltraSPARC II: two integer units, conditional moves, a slow multiplier and
// a branch predictor.
machine
sparc_v9 ()
{
  machine m = sparc ("v9", 0.5);
  m.multiply = { 12, 12, 4 };
  m.select = { 2, 2, 8 };
  m.load = { 1, 3, 4 };
  m.branch = { 1, 0, 6 };
  m.predicts_branches = true;
  m.mispredict_cycles = 4;
  m.jump = { 9, 0, 16 };
  return m;
}

} // namespace switchlower
