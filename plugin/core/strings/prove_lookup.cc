// A literal is found if it hashes to its own slot, and the tables describe it
// there.  Nothing else is found if the confirmation covers the size and every
// byte.  The values that are run here are the ones that are emitted.

#include "core/strings/prove.h"

#include "core/prove/bounds.h"

#include <algorithm>
#include <set>

namespace switchlower::strings
{
namespace
{

// For each byte of a word, the bytes of the subject that it is the xor of.
using byte_sums = std::array<std::set<key>, 8>;

// Adds V, moved up by SHIFT bytes, to SUMS.  False if it is no such sum.
bool
add_bytes (const value &v, key shift, bounds_evaluator &values, byte_sums &sums)
{
  const auto &[a, b, c] = v->operands;
  if (v->code == opcode::bit_xor)
    return add_bytes (a, shift, values, sums)
           && add_bytes (b, shift, values, sums);
  if (v->code == opcode::resize)
    return v->bits > a->bits && add_bytes (a, shift, values, sums);
  if (v->code == opcode::shift_left)
    return v->bits == 64 && b->code == opcode::constant && b->number % 8 == 0
           && add_bytes (a, shift + b->number / 8, values, sums);
  if (v->code != opcode::fetch || shift + v->bits / 8 > sums.size ())
    return false;
  if (!b || values.bounds (b)->low != 0)
    for (key i = 0; i < v->bits / 8; ++i)
      if (const key byte = values.bounds (a)->low + i;
          sums[shift + i].erase (byte) == 0)
        sums[shift + i].insert (byte);
  return true;
}

// Whether the words imply all SIZE bytes.  A sum gives one of its bytes away
// once the others are known.
bool
words_imply_bytes (const lookup &table, std::size_t size,
                   bounds_evaluator &values)
{
  std::vector<std::set<key>> sums;
  for (const value &word : table.words)
    if (byte_sums own; add_bytes (word, 0, values, own))
      sums.insert (sums.end (), own.begin (), own.end ());
  const auto learn = [&] (key byte) {
    for (std::set<key> &sum : sums)
      sum.erase (byte);
  };
  // The search for the end stops at a NUL, or else at the longest size.
  if (table.end == extent::terminated && size < table.longest)
    learn (--size);
  for (; size > 0; --size)
    {
      const auto single
          = std::find_if (sums.begin (), sums.end (),
                          [] (auto &sum) { return sum.size () == 1; });
      if (single == sums.end ())
        return false;
      learn (*single->begin ());
    }
  return true;
}

flaw
check_any_subject (const lookup &table)
{
  const bool by_words = !table.words.empty ();
  const bool terminated = table.end == extent::terminated;
  if (table.horizon > table.longest
      || (table.horizon < table.longest && (by_words || !terminated)))
    return "the size that is found is not the subject's";
  if (!by_words && table.by != comparer::in_line
      && (table.by == comparer::by_strcmp
              ? !terminated
              : stops_at_nul (table.end) != (table.by == comparer::by_strncmp)))
    return "the call does not suit the subject";
  const value difference = table.difference ();
  const value end
      = by_words     ? difference
        : terminated ? table.pool_offset ()
                     : binary (opcode::add, table.pool_offset (), table.size);
  bounds_evaluator values;
  for (std::size_t size = table.least_size (); size <= table.horizon; ++size)
    {
      values.assume ({ size, size });
      const auto slot = values.bounds (table.slot);
      if (!slot || slot->high >= table.sizes.entries.size ()
          || !values.bounds (difference) || !values.bounds (end)
          || (!by_words && values.bounds (end)->high > table.pool.size ()))
        return "a read is out of bounds at size " + std::to_string (size);
      if (by_words && size >= table.shortest
          && !words_imply_bytes (table, size, values))
        return "the words miss a byte at size " + std::to_string (size);
    }
  return std::nullopt;
}

flaw
check_literal (const lookup &table, const entry &literal)
{
  const std::string &text = literal.text;
  const std::size_t nul
      = table.end == extent::terminated ? text.size () - 1 : std::string::npos;
  if (text.size () < table.shortest || text.size () > table.longest
      || (stops_at_nul (table.end) && text.find ('\0') != nul))
    return "a literal does not suit the lookup";
  bounds_evaluator values;
  const key size = std::min (text.size (), table.horizon);
  values.assume ({ size, size }, text);
  if (values.bounds (table.slot)->low != literal.slot
      || table.sizes.entries[literal.slot] != text.size ()
      || values.bounds (table.difference ())->high != 0
      || (table.words.empty ()
          && !starts_with (std::string_view (table.pool)
                               .substr (table.offsets.entries[literal.slot]),
                           text)))
    return "a literal is not in its slot";
  for (key other = table.least_size ();
       table.hash_implies_size && other <= table.horizon; ++other)
    {
      values.assume ({ other, other });
      for (std::size_t i = 0; i < table.words.size (); ++i)
        values.assume_value (table.words[i],
                             table.stored_words[i].entries[literal.slot]);
      if (const interval slot = *values.bounds (table.slot);
          other != size && slot.low <= literal.slot
          && literal.slot <= slot.high)
        return "a literal is found at another size";
    }
  return std::nullopt;
}

} // namespace

flaw
find_flaw (const lookup &table)
{
  if (table.shortest == 0 || table.horizon == 0
      || (table.end == extent::fixed && table.shortest != table.longest))
    return "the sizes do not suit the lookup";
  if (flaw found = check_any_subject (table))
    return found;
  std::set<std::uint64_t> slots;
  for (const entry &literal : table.entries)
    if (flaw found = check_literal (table, literal))
      return found;
    else if (!slots.insert (literal.slot).second)
      return "two literals share a slot";
  // The other slots lead to the way out, whatever their comparison gives.
  for (std::uint64_t slot = 0; slot < table.sizes.entries.size (); ++slot)
    if (slots.count (slot) == 0 && table.sizes.entries[slot] != 0)
      return "an empty slot has a size";
  return std::nullopt;
}

} // namespace switchlower::strings
