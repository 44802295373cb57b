// A test for a set of bytes, made of what a vector unit does to each of its
// lanes.

#ifndef SWITCHLOWER_CORE_LOOPS_BYTE_TEST_H
#define SWITCHLOWER_CORE_LOOPS_BYTE_TEST_H

#include <bitset>
#include <cstdint>
#include <optional>
#include <vector>

namespace switchlower::loops
{

constexpr unsigned byte_values = 256;
using byte_set = std::bitset<byte_values>;

// SSE2 orders only signed bytes.
enum class relation
{
  equal,
  less,
  greater
};

// (int8_t) ((byte | folded) + added) COMPARED constant
struct lane_test
{
  std::uint8_t folded = 0;
  std::uint8_t added = 0;
  relation compared = relation::equal;
  std::int8_t constant = 0;

  bool holds (unsigned byte) const;
  // With the one that joins its answer to the others.
  unsigned operations () const;
};

// A byte stops the loop if any of TERMS holds or, if INVERTED, if none does.
struct byte_test
{
  std::vector<lane_test> terms;
  bool inverted = false;

  unsigned operations () const;
};

// The shortest that a greedy search finds.
byte_test test_for (const byte_set &stops);

// The proof: a byte that TEST gets wrong, if there is one.
std::optional<unsigned> find_flaw (const byte_set &stops,
                                   const byte_test &test);

} // namespace switchlower::loops

#endif
