// A key is made of the few parts of the subject that tell the literals apart:
// its size, its words or single bytes.  The core's perfect hash turns it into a
// slot.
//
//   key = (size * 256 + s[1]) * 256 + s[min (5, size - 1)]

#include "core/strings/planner.h"

#include "core/cost/tuning.h"
#include "core/prove/bounds.h"
#include "core/search/index/perfect_hash.h"

#include <algorithm>

namespace switchlower::strings
{
namespace
{

using numbers = std::vector<std::uint64_t>;

// What V is for each literal of TABLE.
numbers
evaluate (const value &v, const lookup &table)
{
  numbers all;
  bounds_evaluator values;
  for (const entry &literal : table.entries)
    {
      const key size = std::min (literal.text.size (), table.horizon);
      values.assume ({ size, size }, literal.text);
      all.push_back (values.bounds (v).value ().low);
    }
  return all;
}

// Literals with the same number in GROUPS look alike.  Tells them apart by SEEN
// too, and returns how many groups there are then.
std::size_t
refine (numbers &groups, const numbers &seen)
{
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint64_t> finer;
  for (std::size_t i = 0; i < groups.size (); ++i)
    groups[i] = finer.try_emplace ({ groups[i], seen[i] }, finer.size ())
                    .first->second;
  return finer.size ();
}

// Takes the most telling of PARTS each time, and the first of equal ones.  What
// is KNOWN of each literal needs no telling.
std::vector<value>
choose_parts (const std::vector<value> &parts, const lookup &table,
              const numbers &known)
{
  std::vector<numbers> seen;
  seen.reserve (parts.size ());
  for (const value &part : parts)
    seen.push_back (evaluate (part, table));
  std::vector<value> chosen;
  numbers groups (table.entries.size ());
  for (std::size_t count = refine (groups, known); count < groups.size ();)
    {
      std::optional<std::size_t> best;
      for (std::size_t i = 0; i < parts.size () && count < groups.size (); ++i)
        {
          numbers trial = groups;
          if (const std::size_t finer = refine (trial, seen[i]); finer > count)
            {
              count = finer;
              best = i;
            }
        }
      if (!best || chosen.size () == tuning::most_key_parts)
        return {};
      refine (groups, seen[*best]);
      chosen.push_back (parts[*best]);
    }
  return chosen;
}

// One word that differs for each literal.  The first multipliers are a shift,
// or a shift and an addition.
value
mix (const std::vector<value> &parts, const lookup &table, unsigned bits,
     const numbers &known)
{
  if (parts.empty ())
    return nullptr;
  for (const unsigned multiplier : { 1, 8, 9, 256, 128, 32, 33, 129, 4097 })
    {
      value sum = resize (parts.front (), bits);
      for (std::size_t i = 1; i < parts.size (); ++i)
        {
          value scaled
              = binary (opcode::shift_left, sum, bit_width (multiplier) - 1);
          if (!is_power_of_two (multiplier))
            scaled = binary (opcode::add, scaled, sum);
          sum = binary (opcode::add, scaled, resize (parts[i], bits));
        }
      if (numbers groups = known;
          refine (groups, evaluate (sum, table)) == groups.size ())
        return sum;
    }
  return nullptr;
}

// Bytes at a distance from either end, which stop at the other end.  Near ones
// come first, since they are the ones that need no clamp.
std::vector<value>
bytes_of_subject (const lookup &table)
{
  const std::size_t shortest = table.least_size ();
  const value last = binary (opcode::subtract, table.size, 1);
  std::vector<value> bytes;
  for (std::size_t distance = 0; distance < table.horizon; ++distance)
    {
      const value clamped = distance < shortest
                                ? constant (distance, last->bits)
                            : distance + 1 == table.horizon
                                ? last
                                : binary (opcode::minimum, last, distance);
      bytes.push_back (fetch (clamped, 1));
      if (shortest < table.horizon && table.horizon == table.longest)
        bytes.push_back (fetch (binary (opcode::subtract, last, clamped), 1));
    }
  return bytes;
}

void
fill_tables (lookup &table, std::size_t slots)
{
  const auto by_slot = [&] (const numbers &by_entry) {
    numbers all (slots);
    for (std::size_t i = 0; i < table.entries.size (); ++i)
      all[table.entries[i].slot] = by_entry[i];
    return narrowest_table (std::move (all), table.size->bits);
  };
  numbers sizes;
  numbers offsets;
  for (const entry &literal : table.entries)
    {
      sizes.push_back (literal.text.size ());
      offsets.push_back (table.pool.size ());
      if (table.words.empty ())
        table.pool += literal.text;
    }
  table.sizes = by_slot (sizes);
  for (const value &word : table.words)
    table.stored_words.push_back (by_slot (evaluate (word, table)));
  if (!table.words.empty ())
    return;
  table.offsets = by_slot (offsets);
  // The subject's own size is compared, which may exceed the last literal's.
  if (table.end != extent::terminated)
    table.pool.resize (offsets.back () + table.longest);
}

// Offers TABLE with a HASH of so many BITS.  A sparse one can be NARROWED by a
// small table, to a slot for each literal and one for the rest.
void
offer (lookup table, const value &hash, unsigned bits, bool narrowed,
       const cost_model &model, std::optional<lookup> &best)
{
  const numbers hashes = evaluate (hash, table);
  const std::size_t rest = table.hash_implies_size ? hashes.size () : 0;
  numbers slot_of (std::size_t{ 1 } << bits, rest);
  for (std::size_t i = 0; i < hashes.size (); ++i)
    table.entries[i].slot = slot_of[hashes[i]] = narrowed ? i : hashes[i];
  table.slot = resize (hash, table.size->bits);
  fill_tables (table, narrowed ? std::max (hashes.size (), rest + 1)
                               : slot_of.size ());
  if (narrowed)
    table.slot = load (narrowest_table (slot_of, table.size->bits), table.slot,
                       table.size->bits);
  if (!best
      || model.score (price_of (table, model))
             < model.score (price_of (*best, model)))
    best = std::move (table);
}

// Offers TABLE with a key of BITS from PARTS, if there is one.
void
offer_hashed (const lookup &table, std::vector<value> parts, unsigned bits,
              const cost_model &model, std::optional<lookup> &best)
{
  parts.insert (parts.begin () + 1, table.size);
  const numbers nothing (table.entries.size ());
  const value word
      = mix (choose_parts (parts, table, nothing), table, bits, nothing);
  if (!word)
    return;
  const numbers keys = evaluate (word, table);
  const double row_bytes
      = 3 + (table.words.empty () ? 2 : 8 * table.words.size ());
  // The first form that is found is the cheapest.
  std::size_t steps = 0;
  for (const bool narrowed : { false, true })
    for (const auto &[score, form] : price_hash_forms (
             model, word, word, keys.size (), narrowed ? 1 : row_bytes, 1))
      if (const auto function = find_perfect_hash (keys, bits, form, steps))
        {
          offer (table, function->of (word), function->slot.bits, narrowed,
                 model, best);
          break;
        }
}

// Offers TABLE, which has words, with a multiplier for each size.
void
offer_by_size (lookup table, const cost_model &model,
               std::optional<lookup> &best)
{
  const numbers sizes = evaluate (table.size, table);
  const std::vector<value> parts = choose_parts (table.words, table, sizes);
  value word = parts.empty () ? table.words[0] : mix (parts, table, 64, sizes);
  if (!word)
    return;
  numbers keys = evaluate (word, table);
  // No multiplier would move a zero.
  if (std::count (keys.begin (), keys.end (), 0) != 0)
    keys = evaluate (word = binary (opcode::add, word, 1), table);
  table.hash_implies_size = true;
  const unsigned tightest = bit_width (keys.size ());
  for (unsigned bits = tightest; bits <= tightest + tuning::spare_slot_bits;
       ++bits)
    if (const auto found = find_multipliers (table, keys, bits))
      {
        const value product
            = binary (opcode::multiply, word,
                      load (narrowest_table (*found, 64), table.size, 64));
        const value hash = binary (opcode::shift_right, product, 64 - bits);
        offer (table, hash, bits, false, model, best);
        // A table that is half full is not sparse.
        if (bits > tightest)
          offer (table, hash, bits, true, model, best);
        return;
      }
}

} // namespace

std::optional<lookup>
make_lookup (std::vector<entry> literals, extent end, const chain_facts &facts,
             const cost_model &model, bool for_size)
{
  const machine &cpu = model.cpu ();
  std::sort (literals.begin (), literals.end (),
             [] (const entry &a, const entry &b) { return a.text < b.text; });
  lookup table;
  table.end = end;
  table.shortest = SIZE_MAX;
  for (const entry &literal : literals)
    {
      table.shortest = std::min (table.shortest, literal.text.size ());
      table.longest = std::max (table.longest, literal.text.size ());
    }
  table.horizon = table.longest;
  table.measures_by_vectors = cpu.vector_match && cpu.select
                              && model.platform ().pointer_bits == 64
                              && !for_size;
  table.size = index_value (std::max (cpu.word_bits, 32U));
  table.by = end == extent::terminated && facts.called.has (comparer::by_strcmp)
                 ? comparer::by_strcmp
             : stops_at_nul (end) ? comparer::by_strncmp
                                  : comparer::by_memcmp;
  if (!facts.called.has (table.by))
    table.by = comparer::in_line;
  table.entries = std::move (literals);

  std::optional<lookup> best;
  if (reads_words (cpu))
    {
      const std::vector<value> words = words_of_subject (table);
      lookup by_words = table;
      if (words.size () <= tuning::most_words)
        by_words.words = words;
      offer_hashed (by_words, words, 64, model, best);
      if (!by_words.words.empty () && cpu.multiply)
        offer_by_size (by_words, model, best);
    }
  if (!best || for_size)
    offer_hashed (table, bytes_of_subject (table), 32, model, best);
  if (end == extent::terminated)
    for (table.horizon = 1;
         table.horizon <= std::min (tuning::stepped_size, table.longest);
         ++table.horizon)
      offer_hashed (table, bytes_of_subject (table), 32, model, best);
  return best;
}

} // namespace switchlower::strings
