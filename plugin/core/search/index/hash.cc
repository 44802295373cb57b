// Sparse keys through a perfect hash.
//
//   slot = x * 0x9e3779b1 >> 26;  if (keys[slot] == x) act on slot
//
// Wide ranges stay out of the table and are sought after a miss.  With nothing
// to miss, there is no key check.

#include "core/search/index/perfect_hash.h"
#include "core/search/slots.h"
#include "core/search/strategies.h"

#include <algorithm>

namespace switchlower
{
namespace
{

struct hashed_keys
{
  std::vector<piece> keys;
  // What the hash sees of each key, and the value that computes it.
  std::vector<std::uint64_t> words;
  value word;
};

// Picks the 32 bits, or failing that the machine word, that tell the keys
// apart.
bool
choose_words (const search &s, const region &live, hashed_keys &hashed)
{
  const value &x = live.subject;
  const auto distinct_with = [&] (unsigned fold, unsigned bits) {
    const mixer narrowing{ fold, 1, 0, 32 };
    hashed.words.clear ();
    for (const piece &p : hashed.keys)
      {
        const auto pattern
            = static_cast<std::uint64_t> (live.space.flip (p.low));
        hashed.words.push_back (bits == 32 ? narrowing (pattern) : pattern);
      }
    const value folded = mixer{ fold, 1, 0, x->bits }.of (x);
    hashed.word = resize (folded, bits);
    // GCC would drop a mask that an earlier branch makes needless.
    if (s.options.clamps_loads)
      hashed.word = unary (opcode::hidden, hashed.word);
    if (bits >= x->bits)
      return true;
    std::vector<std::uint64_t> sorted = hashed.words;
    std::sort (sorted.begin (), sorted.end ());
    return std::adjacent_find (sorted.begin (), sorted.end ()) == sorted.end ();
  };
  if (distinct_with (0, 32))
    return true;
  if (s.model.cpu ().word_bits >= 64)
    return distinct_with (0, 64);
  return distinct_with (32, 32) || distinct_with (29, 32);
}

// Whether the density setting allows FORM for COUNT keys.
bool
is_affordable (const search &s, const hash_form &form, std::size_t count,
               double key_bytes, double budget)
{
  const double slots = 1U << form.slot_bits;
  return slots * std::max (key_bytes, 1.0) <= budget
         && (form.bucket_bits != 0
             || slots <= s.options.density () * static_cast<double> (count));
}

// The size of entry, as a power of two, that the slots are best made for.
unsigned
best_scale (search &s, const region &hashed, double key_bytes)
{
  const machine &cpu = s.model.cpu ();
  if (!cpu.shifts_to_scale || cpu.word_bits != 32 || s.options.for_size)
    return 0;
  const bool jumps = s.spread_of (hashed).destinations > 1;
  return jumps || key_bytes > 2 ? 2 : 1;
}

indexing
index_by (const region &live, const hashed_keys &hashed,
          const hash_function &function, std::vector<piece> missed)
{
  const std::uint64_t count = std::uint64_t{ 1 } << function.slot.bits;
  const auto pattern = [&] (const piece &p) {
    return static_cast<std::uint64_t> (live.space.flip (p.low));
  };
  // An empty slot holds a key that hashes elsewhere, so nothing matches there.
  std::vector<std::uint64_t> check (count, pattern (hashed.keys.front ()));
  std::vector<const piece *> in_slot (count);
  for (std::size_t i = 0; i < hashed.keys.size (); ++i)
    in_slot[function (hashed.words[i])] = &hashed.keys[i];
  std::vector<piece> found;
  found.reserve (hashed.keys.size () + 1);
  for (std::uint64_t i = 0; i < count; ++i)
    if (const piece *p = in_slot[i])
      {
        check[i] = pattern (*p);
        found.push_back ({ i, i, p->arm, p->weight, p->arm_bytes });
      }

  const value &x = live.subject;
  const value slot = function.of (hashed.word);
  table keys = narrowest_table (std::move (check), x->bits);
  keys.entry_bits = std::clamp (8U << function.scale, keys.entry_bits, x->bits);
  const value hit
      = binary (opcode::equal, x, load (std::move (keys), slot, x->bits));
  return { hit,
           slot,
           false,
           count,
           std::move (found),
           live.with (std::move (missed)),
           { lowering::hash },
           true };
}

} // namespace

void
propose_hash (search &s, const region &live, contest &best)
{
  if (!s.allows (live, lowering::hash) || !s.options.data_tables
      || live.space.bits > 64)
    return;
  hashed_keys hashed;
  std::vector<piece> missed;
  for (const piece &p : live.pieces)
    if (p.arm == s.problem.default_arm
        || p.high - p.low >= tuning::longest_hashed_range)
      missed.push_back (p);
    else if (p.low == p.high)
      hashed.keys.push_back (p);
    else
      for (const piece &one : single_keys (live.space, p))
        hashed.keys.push_back (one);
  const std::size_t count = hashed.keys.size ();
  if (count < tuning::fewest_hashed_keys || !choose_words (s, live, hashed))
    return;

  const auto ends = [&] (const piece &p) {
    return static_cast<std::uint64_t> (live.space.flip (p.low));
  };
  const double key_bytes
      = missed.empty () ? 0
                        : narrowest_table ({ ends (hashed.keys.front ()),
                                             ends (hashed.keys.back ()) },
                                           live.space.bits)
                                  .entry_bits
                              / 8.0;
  const double floor = s.floor (live);
  const double budget = byte_budget (s, live);
  const unsigned scale = best_scale (s, live.with (hashed.keys), key_bytes);
  // The action's own table is taken to have entries of at least two bytes.
  const double slot_bytes = scale == 0 ? key_bytes + 2 : 2 << scale;
  for (const auto &[score, form] :
       price_hash_forms (s.model, hashed.word, live.subject, count, slot_bytes,
                         live.weight (), scale))
    {
      if (!is_affordable (s, form, count, key_bytes, budget))
        continue;
      if (floor + tuning::certain_hash_share * score >= best.bound ())
        return;
      std::size_t steps = 0;
      const auto function
          = find_perfect_hash (hashed.words, hashed.word->bits, form, steps);
      if (function)
        {
          indexing map = index_by (live, hashed, *function, std::move (missed));
          map.missed.barred |= { lowering::hash };
          offer_indexed (s, live, map, best);
          return;
        }
      if (!s.spend (steps))
        return;
    }
}

} // namespace switchlower
