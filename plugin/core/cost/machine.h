// A CPU as numbers.  Adding one means adding a table to a file in cpus/.

#ifndef SWITCHLOWER_CORE_COST_MACHINE_H
#define SWITCHLOWER_CORE_COST_MACHINE_H

#include <optional>
#include <string_view>

namespace switchlower
{

// One instruction, or a fixed run of them.
struct instruction
{
  // What it adds to a stream of other work.
  double cycles = 0;
  // Until its result can be used.
  double latency = 0;
  double bytes = 0;
};

// The most cycles that each of these takes on a processor that runs in order,
// with its delay slot and every stall.
struct worst_case
{
  unsigned constant;
  unsigned pic_table_address;
  unsigned load;
  unsigned multiply;
  // Without its comparison.
  unsigned branch;
  unsigned direct_jump;
  // Scaling a slot, loading its entry and going there.
  unsigned jump;
};

struct machine
{
  std::string_view name;
  unsigned word_bits = 32;
  // An index of 8 bits can be compared and offset as it is.
  bool byte_arithmetic = false;
  // It guesses where a branch goes, and pays for a wrong guess.
  bool predicts_branches = false;
  // It takes every branch to be taken, so the likelier side should be.
  bool expects_taken = false;
  // No address can scale an index, so a slot is best made as a byte offset.
  bool shifts_to_scale = false;
  // Later work goes on while an instruction waits for its operands.
  bool out_of_order = false;
  // A little-endian word is loaded from any address as quickly as a byte is.
  bool unaligned_loads = false;

  instruction arithmetic;
  instruction shift;
  instruction rotate;
  instruction compare;
  instruction bit_test;
  // Turns a comparison into a number.
  instruction materialise;
  std::optional<instruction> multiply;
  std::optional<instruction> count_zeros;
  // Missing if a choice between two values needs a branch.
  std::optional<instruction> select;
  instruction load;
  // Extra for entries wider than a byte.
  instruction scale;

  // Loads 16 bytes, compares each, and gathers the answers as bits of a word.
  std::optional<instruction> vector_match;
  // A call of strcmp or its kin that ends within a few bytes, with the
  // instructions that pass its arguments, and what each further byte adds.
  instruction string_call;
  double string_call_cycles_per_byte = 0;

  // Constants: those that fit an instruction, those of 32 bits, and longer.
  unsigned short_constant_bits = 0;
  instruction short_constant;
  instruction constant;
  instruction long_constant;
  // A constant with this many low zeros takes half as much to build.
  std::optional<unsigned> upper_constant_shift;

  instruction branch;
  // A branch that goes further than this takes more bytes.
  std::optional<double> near_branch_reach;
  double far_branch_bytes = 0;
  // Extra for the rarer side of a branch, which mostly is the taken one.
  double taken_cycles = 0;
  double mispredict_cycles = 0;
  // The load from a jump table, and the jump.
  instruction jump;
  double jump_mispredict_cycles = 0;
  // The jump's cycles where it always goes the same way.
  std::optional<double> steady_jump_cycles;
  // The jump's cycles where its destination keeps changing, but predictably.
  std::optional<double> patterned_jump_cycles;
  // The jump's cycles, less the branch saved, where each handler gets its own.
  std::optional<double> threaded_jump_cycles;

  // Getting a table's address, and adding it to an entry that is an offset.
  instruction table_address;
  instruction pic_table_address;
  instruction pic_entry;
  // What a load can expect to lose to the cache outside a loop.
  double cold_load_cycles = 0;
  // A statement of an arm, and the jump that ends one.
  double statement_bytes = 0;
  double arm_end_bytes = 0;

  std::optional<worst_case> worst;

  // Without a call to the library.
  bool
  multiplies (unsigned bits) const
  {
    return multiply && bits <= word_bits;
  }
};

machine x86 (unsigned word_bits);
machine sparc_v7 ();
machine leon3 ();
machine supersparc ();
machine hypersparc ();
machine sparc_v9 ();
// For a target that has no numbers of its own.
machine cautious_machine (unsigned word_bits);

} // namespace switchlower

#endif
