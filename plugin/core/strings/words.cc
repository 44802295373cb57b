// Equal sizes and equal words mean equal strings, so comparing the words
// confirms a match without a call.  Loads of one width, from both ends, cover
// the sizes from that width to twice as much:
//
//   11 bytes   [0..7] [3..10]
//    5 bytes   [0..3] [1..4]       a load wider than the string reads zeros
//
// Narrow loads are made for long strings too, and are combined with the wide
// ones by xor.  Each is placed over bytes that another load also gives, so that
// no byte is lost; the proof checks this for every size.

#include "core/strings/planner.h"

#include "core/cost/tuning.h"

namespace switchlower::strings
{

bool
reads_words (const machine &cpu)
{
  return cpu.unaligned_loads && cpu.word_bits == 64;
}

std::vector<value>
words_of_subject (const lookup &table)
{
  const value &size = table.size;
  const std::size_t shortest = table.shortest;
  const std::size_t longest = table.longest;
  // All but the longest subjects are then known to end in a NUL.
  const bool terminated = table.end == extent::terminated;
  std::vector<value> words;
  std::map<unsigned, value> fits;
  const auto add = [&] (unsigned width, const value &offset, std::size_t word,
                        unsigned byte) {
    if (width > table.least_size () && !fits[width])
      fits[width]
          = binary (opcode::at_most, constant (width, size->bits), size);
    const value bytes
        = binary (opcode::shift_left,
                  resize (fetch (offset, width, fits[width]), 64), 8 * byte);
    if (word == words.size ())
      words.push_back (bytes);
    else
      words[word] = binary (opcode::bit_xor, words[word], bytes);
  };
  const value start = constant (0, size->bits);
  const auto end
      = [&] (unsigned width) { return binary (opcode::subtract, size, width); };

  // Pairs of words, each further in from both ends.  Where a short subject has
  // no room for that, a table says how far.  Arithmetic would take as long, and
  // hold up more of what follows, as it waits for the size.
  const bool is_wide = longest > 8 || shortest == 8;
  for (std::size_t word = 0;
       is_wide && 8 * word < longest && word < tuning::most_key_words; ++word)
    {
      const std::size_t depth = word / 2 * 8;
      std::vector<std::uint64_t> offsets (longest + 1);
      for (std::size_t n = 8; n <= longest; ++n)
        offsets[n] = word % 2 == 0 ? std::min (n - 8, depth)
                                   : n - 8 - std::min (n - 8, depth);
      add (8,
           depth > 0 && depth + 8 > table.least_size ()
               ? load (narrowest_table (offsets, size->bits), size, size->bits)
           : word % 2 == 0 ? constant (depth, size->bits)
                           : end (depth + 8),
           word, 0);
    }

  if (shortest < 8 && longest >= 4)
    {
      add (4, end (4), 0, 0);
      if (longest > 4)
        add (4, start, is_wide ? 1 : 0, is_wide ? 0 : 4);
    }
  const std::size_t narrow = is_wide ? 0 : words.size ();
  if (shortest < 4 && longest >= 2)
    {
      add (2, start, narrow, 4);
      if (!terminated || longest == 3)
        add (2, end (2), is_wide ? 1 : narrow, is_wide ? 4 : 0);
    }
  if (shortest < 2 && (!terminated || longest == 1))
    add (1, start, narrow, 6);
  return words;
}

} // namespace switchlower::strings
