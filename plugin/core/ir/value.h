// The integer arithmetic that a plan does on the index.  Strategies compose
// it, and the cost model, the proof, the printer and the emitter all read the
// same operations.

#ifndef SWITCHLOWER_CORE_IR_VALUE_H
#define SWITCHLOWER_CORE_IR_VALUE_H

#include "core/ir/problem.h"

#include <array>
#include <functional>
#include <memory>

namespace switchlower
{

// Read-only data.
struct table
{
  column::kind holds = column::kind::integer;
  unsigned entry_bits = 8;
  // Whether a load extends an entry's sign.
  bool is_signed = false;
  // As loaded, that is, after extension.
  std::vector<std::uint64_t> entries;
};

// Arithmetic is unsigned and wraps.  Comparisons give one bit.
enum class opcode
{
  index,
  constant,
  resize, // truncates, or extends with zeros
  // a, in a register whose contents GCC knows nothing about
  hidden,
  add,
  subtract,
  multiply,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  // a / b where b divides a, and more than any such quotient elsewhere: a
  // multiplication by the inverse of b's odd part, and a rotation.
  divide_exact,
  clear_lowest_bit,
  trailing_zeros, // undefined for 0
  minimum,
  bit_at, // bit b of a
  equal,
  at_most,
  at_most_signed,
  select, // a ? b : c, with both sides computed
  load,   // entry a of a table
  // The bytes at offset a of a string, lowest first.  If b is given and false,
  // zeros are read instead, from around the offset 0 of a block of them.
  fetch
};

// That block reaches this far on each side.
constexpr unsigned zeros_before = 24;
constexpr unsigned zeros_after = 24;

struct operation;
using value = std::shared_ptr<const operation>;

struct operation
{
  opcode code;
  unsigned bits;
  std::array<value, 3> operands;
  key number = 0;
  std::shared_ptr<const table> data;
};

value index_value (unsigned bits);
value constant (key number, unsigned bits);
value resize (const value &a, unsigned bits);
value unary (opcode code, const value &a);
value binary (opcode code, const value &a, const value &b);
// Leaves out an operation that would change nothing.
value binary (opcode code, const value &a, key b);
value select (const value &condition, const value &yes, const value &no);
value load (table data, const value &slot, unsigned bits);
value load (std::shared_ptr<const table> data, const value &slot,
            unsigned bits);

value fetch (const value &offset, unsigned bytes, const value &condition = {});

// Calls VISIT once on each operation that V is computed by.
void for_each_operation (const value &v,
                         const std::function<void (const operation &)> &visit);

// K if SLOT is an offset to entries of 2^K bytes, shifted right to count them.
// That shift and the one that scales the slot for such a table cancel out.
unsigned scale_of (const operation &slot);

// Whether CONDITION compares something with its entry in a table.
bool is_key_check (const operation &condition);

// A table of integers of BITS each, in the narrowest entries that hold them.
table narrowest_table (std::vector<std::uint64_t> entries, unsigned bits);

} // namespace switchlower

#endif
