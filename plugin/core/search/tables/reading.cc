//   linear   3 * slot + 7
//   packed   0x37b05e29 >> 4 * slot & 15
//   bitmap   words[slot / 32] >> slot % 32 & 1
//   plain    numbers[slot]

#include "core/search/tables/reading.h"

#include <algorithm>

namespace switchlower
{
namespace
{

// Each run grown over the slots that cannot occur, and joined to its equals.
std::vector<run>
covering (const std::vector<run> &runs, std::uint64_t count)
{
  std::vector<run> all{ { 0, count - 1, runs.front ().number } };
  for (const run &r : runs)
    if (r.number != all.back ().number)
      {
        all.back ().last = r.first - 1;
        all.push_back ({ r.first, count - 1, r.number });
      }
  return all;
}

std::vector<std::uint64_t>
spelled_out (const std::vector<run> &runs)
{
  std::vector<std::uint64_t> numbers;
  numbers.reserve (runs.back ().last + 1);
  for (const run &r : runs)
    numbers.resize (r.last + 1, r.number);
  return numbers;
}

std::optional<value>
read_linear (const search &s, const value &slot, const std::vector<run> &runs,
             unsigned bits)
{
  const auto signed_rise = static_cast<__int128> (
      sign_extend (runs[1].number - runs[0].number, bits, 128));
  const key slope = signed_rise / (runs[1].first - runs[0].first);
  const key start = runs[0].number - slope * runs[0].first;
  if (std::any_of (runs.begin (), runs.end (), [&] (const run &r) {
        return r.first != r.last
               || ((start + slope * r.first) & low_bits (bits)) != r.number;
      }))
    return {};
  const bool falls = signed_rise < 0;
  const key steepness = (falls ? -slope : slope) & low_bits (bits);
  if (!is_power_of_two (steepness) && !s.model.cpu ().multiplies (bits))
    return {};
  const value scaled
      = binary (opcode::multiply, resize (slot, bits), steepness);
  return falls ? binary (opcode::subtract, constant (start, bits), scaled)
               : binary (opcode::add, scaled, start);
}

// Numbers as small fields above their least, in the order of signed values.
struct fields
{
  key base;
  unsigned bits;
};

fields
fields_for (const std::vector<run> &runs, unsigned bits)
{
  const key_space order{ bits, bits > 1 };
  key least = ~key{ 0 };
  key greatest = 0;
  for (const run &r : runs)
    {
      least = std::min (least, order.flip (r.number));
      greatest = std::max (greatest, order.flip (r.number));
    }
  const unsigned width = bit_width (greatest - least);
  const bool from_zero
      = least >= order.flip (0) && bit_width (order.flip (greatest)) == width;
  return { from_zero ? 0 : order.flip (least), width };
}

// The fields of all slots, lowest first, in words of WORD_BITS.
std::vector<std::uint64_t>
pack (const std::vector<run> &runs, const fields &field, unsigned word_bits)
{
  std::vector<std::uint64_t> words (runs.back ().last * field.bits / word_bits
                                    + 1);
  for (const run &r : runs)
    for (std::uint64_t slot = r.first; slot <= r.last; ++slot)
      words[slot * field.bits / word_bits]
          |= static_cast<std::uint64_t> ((r.number - field.base)
                                         & low_bits (field.bits))
             << slot * field.bits % word_bits;
  return words;
}

value
unpacked (const value &field, const fields &layout, unsigned bits)
{
  return binary (opcode::add, resize (field, bits), layout.base);
}

std::optional<value>
read_packed (const search &s, const slots &input, const std::vector<run> &runs,
             unsigned bits)
{
  fields field = fields_for (runs, bits);
  field.bits = 1U << bit_width (field.bits - 1);
  if (input.count * field.bits > s.model.cpu ().word_bits)
    return {};
  const unsigned word_bits = input.count * field.bits > 32 ? 64 : 32;
  const value word = constant (pack (runs, field, word_bits)[0], word_bits);
  const value &slot = input.live.subject;
  if (field.bits == 1)
    return unpacked (binary (opcode::bit_at, word, slot), field, bits);
  const value shifted = binary (opcode::shift_right, word,
                                binary (opcode::multiply, slot, field.bits));
  return unpacked (binary (opcode::bit_and, shifted, low_bits (field.bits)),
                   field, bits);
}

std::optional<value>
read_bitmap (const slots &input, const std::vector<run> &runs, unsigned bits)
{
  const fields field = fields_for (runs, bits);
  if (field.bits != 1 || input.count <= 32
      || static_cast<double> (input.count) / 8 > input.byte_budget)
    return {};
  const value &slot = input.live.subject;
  const value word
      = load ({ column::kind::integer, 32, false, pack (runs, field, 32) },
              binary (opcode::shift_right, slot, 5), 32);
  return unpacked (
      binary (opcode::bit_at, word, binary (opcode::bit_and, slot, 31)), field,
      bits);
}

std::optional<value>
read_plain (const search &s, const slots &input, const std::vector<run> &runs,
            const column &type, unsigned least_entry_bits = 8)
{
  if (static_cast<double> (input.count) > input.byte_budget)
    return {};
  table numbers = table_of (spelled_out (runs), type);
  numbers.entry_bits = std::max (numbers.entry_bits, least_entry_bits);
  if (s.model.table_bytes (numbers) > input.byte_budget)
    return {};
  return load (std::move (numbers), input.live.subject, type.bits);
}

class reading_contest
{
public:
  reading_contest (const search &s, const slots &input, unsigned bits)
      : m_search (s), m_input (input), m_weight (input.live.weight ()),
        m_bits (bits)
  {
  }

  bool
  allows (lowering l) const
  {
    return m_search.allows (m_input.live, l);
  }

  void
  offer (std::optional<value> result, lowering_set uses)
  {
    if (!result)
      return;
    if ((*result)->bits != m_bits)
      result = binary (opcode::at_most, constant (1, 32), *result);
    const cost_model &model = m_search.model;
    const cost price = model.compute (*result, { m_input.live.subject })
                       + model.wait_for (*result);
    const double score = model.score (price.weighted (m_weight));
    if (!winner || m_search.prefers (uses, score, winner->uses, m_score))
      {
        winner = { *result, uses };
        m_score = score;
      }
  }

  std::optional<reading> winner;

private:
  const search &m_search;
  const slots &m_input;
  double m_weight;
  unsigned m_bits;
  double m_score = 0;
};

} // namespace

table
table_of (std::vector<std::uint64_t> numbers, const column &type)
{
  if (type.holds == column::kind::integer)
    return narrowest_table (std::move (numbers), type.bits);
  return { type.holds, type.bits, false, std::move (numbers) };
}

std::optional<reading>
read_by_slot (search &s, const slots &input, const purpose &wanted,
              const std::function<std::uint64_t (arm_id)> &number_of)
{
  std::vector<run> given;
  given.reserve (input.live.pieces.size ());
  for (const piece &p : input.live.pieces)
    given.push_back ({ static_cast<std::uint64_t> (p.low),
                       static_cast<std::uint64_t> (p.high),
                       number_of (p.arm) });
  const std::vector<run> runs = covering (given, input.count);
  const unsigned bits = wanted.type.bits;
  if (runs.size () == 1)
    return reading{ constant (runs[0].number, bits), {} };

  reading_contest best (s, input, bits);
  const bool computable = wanted.type.holds == column::kind::integer;
  if (computable && wanted.plain == lowering::lookup
      && best.allows (lowering::linear))
    best.offer (read_linear (s, input.live.subject, given, bits),
                { lowering::linear });
  if (computable && best.allows (wanted.packed))
    best.offer (read_packed (s, input, runs, bits), { wanted.packed });
  if (!input.may_load)
    return best.winner;

  if (computable && best.allows (lowering::bitmap))
    best.offer (read_bitmap (input, runs, bits), { lowering::bitmap });
  const column loaded{ wanted.type.holds, std::max (bits, 32U) };
  if (best.allows (wanted.plain))
    best.offer (read_plain (s, input, runs, loaded), { wanted.plain });
  // Wider entries than the numbers need can spare a shift.
  if (const unsigned scale = scale_of (*input.live.subject);
      scale != 0 && s.model.cpu ().shifts_to_scale
      && best.allows (wanted.plain))
    best.offer (read_plain (s, input, runs, loaded, 8U << scale),
                { wanted.plain });

  const bool worth_levels
      = (s.options.for_size || input.count > tuning::long_table)
        && input.count > tuning::slots_per_run * runs.size ()
        && runs.size () > tuning::few_runs;
  const auto tries = [&] (lowering l) {
    return best.allows (l) && (worth_levels || s.options.forces (l));
  };
  if (tries (lowering::pages))
    best.offer (read_paged (s, input, runs, loaded), { lowering::pages });
  if (tries (lowering::rank))
    for (const value &ranked : read_ranked (s, input, runs, loaded))
      best.offer (ranked, { lowering::rank });
  return best.winner;
}

} // namespace switchlower
