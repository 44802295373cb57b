// A two-level table whose equal pages are stored once.
//
//   pages[page_of[slot >> 7] << 7 | slot & 127]

#include "core/search/tables/reading.h"

#include <algorithm>
#include <map>
#include <utility>

namespace switchlower
{
namespace
{

// The page size with the fewest entries in all, if no mixed page is shared.
std::optional<unsigned>
best_page_bits (const slots &input, const std::vector<run> &runs)
{
  std::optional<unsigned> best;
  std::uint64_t fewest = ~std::uint64_t{ 0 };
  for (unsigned bits = tuning::smallest_page_bits;
       bits <= tuning::largest_page_bits; ++bits)
    {
      const std::uint64_t pages = ((input.count - 1) >> bits) + 1;
      std::uint64_t mixed = 0;
      std::uint64_t last_mixed = pages;
      for (const run &r : runs)
        if (r.first % (1U << bits) != 0
            && std::exchange (last_mixed, r.first >> bits) != r.first >> bits)
          ++mixed;
      const std::uint64_t entries = (mixed + 1) << bits;
      if (static_cast<double> (pages) <= input.byte_budget
          && static_cast<double> (entries) <= 2 * input.byte_budget
          && pages + entries < fewest)
        {
          fewest = pages + entries;
          best = bits;
        }
    }
  return best;
}

} // namespace

std::optional<value>
read_paged (const search &s, const slots &input, const std::vector<run> &runs,
            const column &type)
{
  const std::optional<unsigned> bits = best_page_bits (input, runs);
  if (!bits)
    return {};
  const std::uint64_t size = std::uint64_t{ 1 } << *bits;
  std::map<std::vector<std::uint64_t>, std::uint64_t> numbered;
  std::vector<std::uint64_t> page_of;
  std::vector<std::uint64_t> entries;
  std::vector<std::uint64_t> page (size);
  auto current = runs.begin ();
  for (std::uint64_t start = 0; start < input.count; start += size)
    {
      if (start >= current->first + size && start + size - 1 <= current->last)
        {
          page_of.push_back (page_of.back ());
          continue;
        }
      for (std::uint64_t i = 0; i < size; ++i)
        {
          if (start + i > current->last && current + 1 != runs.end ())
            ++current;
          page[i] = current->number;
        }
      const auto [found, is_new]
          = numbered.try_emplace (page, numbered.size ());
      if (is_new)
        entries.insert (entries.end (), page.begin (), page.end ());
      if (static_cast<double> (entries.size ()) > input.byte_budget)
        return {};
      page_of.push_back (found->second);
    }

  const value &slot = input.live.subject;
  table directory = narrowest_table (std::move (page_of), slot->bits);
  table pages = table_of (std::move (entries), type);
  if (std::max (s.model.table_bytes (directory), s.model.table_bytes (pages))
      > input.byte_budget)
    return {};
  const value number
      = load (std::move (directory), binary (opcode::shift_right, slot, *bits),
              slot->bits);
  return load (std::move (pages),
               binary (opcode::add, binary (opcode::shift_left, number, *bits),
                       binary (opcode::bit_and, slot, size - 1)),
               type.bits);
}

} // namespace switchlower
