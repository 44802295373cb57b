#include "core/loops/byte_test.h"

#include <algorithm>
#include <utility>

namespace switchlower::loops
{
namespace
{

constexpr unsigned sign_bit = 0x80;

// For the COUNT values from LOW on, which wrap round from 255 to 0.
lane_test
range_test (std::uint8_t folded, unsigned low, unsigned count)
{
  const auto number = [] (unsigned n) { return static_cast<std::int8_t> (n); };
  if (count == 1)
    return { folded, 0, relation::equal, number (low) };
  if ((low + count) % byte_values == sign_bit)
    return { folded, 0, relation::greater, number (low - 1) };
  return { folded, static_cast<std::uint8_t> (sign_bit - low), relation::less,
           number (sign_bit + count) };
}

struct candidate
{
  lane_test test;
  byte_set members;
};

// The longest ranges within WANTED, of bytes that have had the bit FOLDED set.
// Folding 0x20 makes one range of the letters of both cases.
void
add_ranges (std::vector<candidate> &found, const byte_set &wanted,
            std::uint8_t folded)
{
  const auto occurs
      = [&] (unsigned value) { return (value & folded) == folded; };
  const auto fits = [&] (unsigned value) {
    value %= byte_values;
    return wanted[value] && wanted[value & ~folded];
  };
  unsigned gap = 0;
  while (!occurs (gap) || fits (gap))
    ++gap;

  byte_set members;
  unsigned low = 0;
  unsigned high = 0;
  for (unsigned value = gap + 1; value <= gap + byte_values; ++value)
    if (!occurs (value))
      continue;
    else if (fits (value))
      {
        low = members.none () ? value : low;
        high = value;
        members.set (value % byte_values).set (value % byte_values & ~folded);
      }
    else if (members.any ())
      {
        found.push_back ({ range_test (folded, low, high - low + 1), members });
        members.reset ();
      }
}

// WANTED lacks at least one byte.
std::vector<lane_test>
cover (const byte_set &wanted, bool may_fold)
{
  std::vector<candidate> candidates;
  add_ranges (candidates, wanted, 0);
  for (unsigned bit = 1; may_fold && bit < byte_values; bit *= 2)
    add_ranges (candidates, wanted, bit);

  std::vector<lane_test> terms;
  for (byte_set left = wanted; left.any ();)
    {
      const auto worth = [&] (const candidate &c) {
        return static_cast<double> ((c.members & left).count ())
               / c.test.operations ();
      };
      const candidate &best = *std::max_element (
          candidates.begin (), candidates.end (),
          [&] (const auto &a, const auto &b) { return worth (a) < worth (b); });
      terms.push_back (best.test);
      left &= ~best.members;
    }
  return terms;
}

// MEMBERS are all ASCII.  Nothing if two of them have the same low bits.
std::optional<shuffle_test>
one_table_for (const byte_set &members)
{
  shuffle_test test;
  test.by_low.fill (sign_bit);
  for (unsigned byte = 0; byte < sign_bit; ++byte)
    if (members[byte]
        && std::exchange (test.by_low[byte % nibble_values], byte) != sign_bit)
      return {};
  return test;
}

// Holds for all but MEMBERS.  ASCII has eight rows, so each gets a bit.
shuffle_test
two_tables_for (const byte_set &members)
{
  shuffle_table by_low{};
  shuffle_table by_high{};
  for (unsigned byte = 0; byte < sign_bit; ++byte)
    if (members[byte])
      {
        const unsigned row = byte >> nibble_bits;
        by_high[row] = 1U << row;
        by_low[byte % nibble_values] |= by_high[row];
      }
  return { by_low, by_high };
}

// Shuffles cannot tell bytes beyond ASCII apart.
void
add_shuffles (std::vector<byte_test> &tests, const byte_set &stops)
{
  const bool stops_beyond = stops[sign_bit];
  const byte_set members = stops_beyond ? ~stops : stops;
  if ((members >> sign_bit).any ())
    return;
  if (const std::optional<shuffle_test> test = one_table_for (members))
    tests.push_back ({ {}, stops_beyond, test });
  tests.push_back ({ {}, !stops_beyond, two_tables_for (members) });
}

} // namespace

bool
shuffle_test::holds (unsigned byte) const
{
  const unsigned found = byte < sign_bit ? by_low[byte % nibble_values] : 0;
  return by_high ? (found & (*by_high)[byte >> nibble_bits]) == 0
                 : found == byte;
}

// A shuffle overwrites its table, which therefore has to be copied.  Each step
// of the second form waits for the one before, which counts for two more.
unsigned
shuffle_test::operations () const
{
  return by_high ? 10 : 4;
}

bool
word_test::holds (unsigned byte) const
{
  unsigned borrows = below != 0 ? byte - below : 0;
  for (const unsigned single : singles)
    borrows |= (byte ^ single) - 1;
  return ((beyond_ascii ? borrows | byte : borrows & ~byte) & sign_bit) != 0;
}

unsigned
word_test::operations () const
{
  return (below != 0 ? 2 : 0) + 3 * singles.size () + 1;
}

bool
lane_test::holds (unsigned byte) const
{
  const auto lane = static_cast<std::int8_t> ((byte | folded) + added);
  return compared == relation::equal  ? lane == constant
         : compared == relation::less ? lane < constant
                                      : lane > constant;
}

unsigned
lane_test::operations () const
{
  return 2 + (folded != 0 ? 1 : 0) + (added != 0 ? 1 : 0);
}

unsigned
byte_test::operations () const
{
  unsigned sum = (inverted ? 1 : 0) + (shuffled ? shuffled->operations () : 0)
                 + (in_words ? in_words->operations () : 0);
  for (const lane_test &term : terms)
    sum += term.operations ();
  return sum;
}

byte_test
test_for (const byte_set &stops, bool may_shuffle)
{
  if (stops.none () || stops.all ())
    return { {}, stops.all () };
  std::vector<byte_test> tests;
  for (const bool inverted : { false, true })
    for (const bool may_fold : { false, true })
      tests.push_back (
          { cover (inverted ? ~stops : stops, may_fold), inverted });
  if (may_shuffle)
    add_shuffles (tests, stops);
  return *std::min_element (tests.begin (), tests.end (),
                            [] (const byte_test &a, const byte_test &b) {
                              return a.operations () < b.operations ();
                            });
}

std::optional<byte_test>
word_test_for (const byte_set &stops)
{
  word_test test;
  test.beyond_ascii = stops[sign_bit];
  if (((test.beyond_ascii ? ~stops : stops) >> sign_bit).any ())
    return {};
  while (test.below < sign_bit && stops[test.below])
    ++test.below;
  for (unsigned byte = test.below; byte < sign_bit; ++byte)
    if (stops[byte])
      test.singles.push_back (byte);
  return byte_test{ {}, false, {}, test };
}

std::optional<unsigned>
find_flaw (const byte_set &stops, const byte_test &test)
{
  for (unsigned byte = 0; byte < byte_values; ++byte)
    {
      const bool matches
          = (test.in_words && test.in_words->holds (byte))
            || (test.shuffled && test.shuffled->holds (byte))
            || std::any_of (
                test.terms.begin (), test.terms.end (),
                [&] (const lane_test &term) { return term.holds (byte); });
      if ((matches != test.inverted) != stops[byte])
        return byte;
    }
  return {};
}

} // namespace switchlower::loops
