// Values that depend on the byte of the text alone, worked out for all 256.

#ifndef SWITCHLOWER_GCC_LOOPS_PER_BYTE_H
#define SWITCHLOWER_GCC_LOOPS_PER_BYTE_H

#include "core/loops/byte_test.h"

#include "gcc/gcc_api.h"

namespace switchlower::loops
{

struct per_byte
{
  // The bytes for which the value is known.
  byte_set known;
  // Only as many bits count as the value's type has.
  std::array<std::uint64_t, byte_values> values{};

  static per_byte constant (std::uint64_t value);
  static per_byte the_byte ();
  // Whether its low eight bits are the byte, for each of BYTES.
  bool is_the_byte (const byte_set &bytes) const;
};

using shared_per_byte = std::shared_ptr<const per_byte>;

// Gives null for an operand that depends on more than the byte.
using byte_reader = std::function<const per_byte *(tree)>;

// The outcome of a test.
struct verdict
{
  byte_set known;
  byte_set holds;

  static verdict constant (bool holds);
  per_byte as_number () const;
};

// These work only on BYTES.  STMT is arithmetic, or reads a constant table.
per_byte evaluate (const gassign *stmt, const byte_set &bytes,
                   const byte_reader &read);
// Which of them take each way out of the block that STMT ends.  The widest way
// comes first.
std::vector<std::pair<edge, byte_set>>
divide (gswitch *stmt, const per_byte &index, const byte_set &bytes);
verdict compare (tree_code code, tree type, const per_byte &left,
                 const per_byte &right, const byte_set &bytes);

} // namespace switchlower::loops

#endif
