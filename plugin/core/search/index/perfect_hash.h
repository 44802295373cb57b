// A bounded, seeded search for a function that gives each word its own slot.
//
// One level is the multiply-shift hash of Dietzfelbinger, Hagerup, Katajainen
// and Penttonen, "A reliable randomized algorithm for the closest-pair problem"
// (1997).  Two levels follow Pagh, "Hash and displace: efficient evaluation of
// minimal perfect hash functions" (1999), which places the fullest buckets
// first as Tarjan and Yao did in "Storing a sparse table" (1979).

#ifndef SWITCHLOWER_CORE_SEARCH_INDEX_PERFECT_HASH_H
#define SWITCHLOWER_CORE_SEARCH_INDEX_PERFECT_HASH_H

#include "core/cost/cost_model.h"

namespace switchlower
{

// BITS bits, from SHIFT up, of (w ^ w >> fold) * multiplier.
struct mixer
{
  // 0 for none.
  unsigned fold = 0;
  std::uint64_t multiplier = 1;
  unsigned shift = 0;
  unsigned bits = 0;
  // A sum or a difference may stand for the exclusive or.
  opcode join = opcode::bit_xor;

  std::uint64_t
  operator() (std::uint64_t word) const
  {
    const std::uint64_t upper = fold != 0 ? word >> fold : 0;
    const std::uint64_t folded = join == opcode::add        ? word + upper
                                 : join == opcode::subtract ? word - upper
                                                            : word ^ upper;
    return folded * multiplier >> shift & ((std::uint64_t{ 1 } << bits) - 1);
  }

  // As a slot for entries of 2^SCALE bytes; see scale_of.
  value of (const value &word, unsigned scale = 0) const;
};

// slot (w), or slot (w) ^ displacements[bucket (w)].
struct hash_function
{
  mixer slot;
  mixer bucket;
  std::vector<std::uint64_t> displacements;
  unsigned scale = 0;

  std::uint64_t
  operator() (std::uint64_t word) const
  {
    return slot (word)
           ^ (displacements.empty () ? 0 : displacements[bucket (word)]);
  }

  value of (const value &word) const;
};

enum class mixing
{
  shift,
  fold,
  multiply
};

struct hash_form
{
  mixing kind;
  unsigned slot_bits;
  // 0 for a single level.
  unsigned bucket_bits;
  // The slot is made for entries of 2^SCALE bytes.
  unsigned scale = 0;
  // The first table is read by bits that lie where its offset needs them.
  bool in_place = false;

  // A function of this form, to price before the search.
  hash_function sample (unsigned word_bits) const;
};

struct priced_form
{
  double score;
  hash_form form;
};

// The forms that might hash COUNT values of WORD, cheapest first.  PAID is at
// hand, and WEIGHT of all dispatches come here.
std::vector<priced_form> price_hash_forms (const cost_model &model,
                                           const value &word, const value &paid,
                                           std::size_t count,
                                           double bytes_per_slot, double weight,
                                           unsigned scale = 0);

// WORDS are distinct and of WORD_BITS each.  Adds the work done to STEPS.
std::optional<hash_function>
find_perfect_hash (const std::vector<std::uint64_t> &words, unsigned word_bits,
                   const hash_form &form, std::size_t &steps);

} // namespace switchlower

#endif
