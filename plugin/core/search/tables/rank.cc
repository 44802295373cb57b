// Finds which run holds a slot: a coarse table gets close, and a fixed number
// of comparisons, none of them a branch, go the rest of the way.
//
//   i = run_at[slot >> 9];  i += next_start[i] <= slot;  numbers[i]
//
// It serves ranges that are too scattered for pages to be shared.

#include "core/search/tables/reading.h"

#include <algorithm>

namespace switchlower
{
namespace
{

// The widest buckets in which at most STEPS runs start after the first slot.
unsigned
bucket_bits (const std::vector<run> &runs, std::size_t steps)
{
  unsigned bits = 31;
  for (std::size_t i = 1; i + steps < runs.size (); ++i)
    bits = std::min (
        bits, bit_width ((runs[i].first - 1) ^ runs[i + steps].first) - 1);
  return bits;
}

} // namespace

std::vector<value>
read_ranked (const search &s, const slots &input, const std::vector<run> &runs,
             const column &type)
{
  const value &slot = input.live.subject;
  std::vector<value> readings;
  for (std::size_t steps = 1; steps <= tuning::most_rank_steps; ++steps)
    {
      const unsigned bits = bucket_bits (runs, steps);
      if (static_cast<double> (input.count >> bits) >= input.byte_budget)
        continue;
      std::vector<std::uint64_t> run_at;
      std::vector<std::uint64_t> next_start;
      std::vector<std::uint64_t> numbers;
      for (const run &r : runs)
        {
          run_at.resize ((r.last >> bits) + 1, numbers.size ());
          next_start.push_back (r.last + 1);
          numbers.push_back (r.number);
        }
      table coarse = narrowest_table (std::move (run_at), slot->bits);
      if (s.model.table_bytes (coarse) > input.byte_budget)
        continue;
      const auto starts = std::make_shared<const table> (
          narrowest_table (std::move (next_start), slot->bits));
      value rank = load (std::move (coarse),
                         binary (opcode::shift_right, slot, bits), slot->bits);
      for (std::size_t i = 0; i < steps; ++i)
        {
          const value passed
              = binary (opcode::at_most, load (starts, rank, slot->bits), slot);
          rank = binary (opcode::add, rank, resize (passed, slot->bits));
        }
      readings.push_back (
          load (table_of (std::move (numbers), type), rank, type.bits));
    }
  return readings;
}

} // namespace switchlower
