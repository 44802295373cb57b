// A test for a set of bytes, made of what a vector unit does to each of its
// lanes.

#ifndef SWITCHLOWER_CORE_LOOPS_BYTE_TEST_H
#define SWITCHLOWER_CORE_LOOPS_BYTE_TEST_H

#include <array>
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

constexpr unsigned nibble_bits = 4;
constexpr unsigned nibble_values = 1U << nibble_bits;
using shuffle_table = std::array<std::uint8_t, nibble_values>;

// A shuffle looks the low four bits of each byte up in a table, but gives zero
// for a byte beyond ASCII.  With one table, the test is
//   by_low[byte] == byte
// and with two
//   (by_low[byte] & by_high[byte >> 4]) == 0
struct shuffle_test
{
  shuffle_table by_low{};
  std::optional<shuffle_table> by_high{};

  bool holds (unsigned byte) const;
  unsigned operations () const;
};

// Subtracting from all the bytes of a word at once sets the top bit of each one
// that is ASCII and too small.  Only such a byte borrows from its neighbour, so
// the word as a whole is tested exactly.
struct word_test
{
  // It holds for the bytes below this, for these, and perhaps beyond ASCII.
  std::uint8_t below = 0;
  std::vector<std::uint8_t> singles{};
  bool beyond_ascii = false;

  bool holds (unsigned byte) const;
  unsigned operations () const;
};

// A byte stops the loop if IN_WORDS, SHUFFLED or any of TERMS holds or, if
// INVERTED, if none does.
struct byte_test
{
  std::vector<lane_test> terms;
  bool inverted = false;
  std::optional<shuffle_test> shuffled{};
  // Never with any of the others.
  std::optional<word_test> in_words{};

  unsigned operations () const;
};

// The shortest that a greedy search finds.
byte_test test_for (const byte_set &stops, bool may_shuffle = false);

// For a machine without vectors.  Nothing if STOPS tell bytes beyond ASCII
// apart.
std::optional<byte_test> word_test_for (const byte_set &stops);

// The proof: a byte that TEST gets wrong, if there is one.
std::optional<unsigned> find_flaw (const byte_set &stops,
                                   const byte_test &test);

} // namespace switchlower::loops

#endif
