#include "core/prove/bounds.h"

#include <algorithm>

namespace switchlower
{
namespace
{

// Longer runs of a table are bounded by its least and greatest entries.
constexpr key longest_scan = 64;

constexpr interval
exactly (key k)
{
  return { k, k };
}

constexpr bool
is_exact (interval a)
{
  return a.low == a.high;
}

// FIRST to FIRST + SPREAD, modulo 2^BITS.
interval
wrapped (key first, key spread, unsigned bits)
{
  const key last = low_bits (bits);
  first &= last;
  return spread <= last - first ? interval{ first, first + spread }
                                : interval{ 0, last };
}

interval
sum (key first, interval a, interval b, unsigned bits)
{
  key spread = 0;
  if (__builtin_add_overflow (a.high - a.low, b.high - b.low, &spread))
    spread = ~key{ 0 };
  return wrapped (first, spread, bits);
}

interval
product (interval a, interval b, unsigned bits)
{
  if (is_exact (a) && is_exact (b))
    return wrapped (a.low * b.low, 0, bits);
  key high = 0;
  if (__builtin_mul_overflow (a.high, b.high, &high) || high > low_bits (bits))
    return { 0, low_bits (bits) };
  return { a.low * b.low, high };
}

interval
bitwise (opcode code, interval a, interval b)
{
  if (is_exact (a) && is_exact (b))
    return exactly (code == opcode::bit_and  ? a.low & b.low
                    : code == opcode::bit_or ? a.low | b.low
                                             : a.low ^ b.low);
  if (code != opcode::bit_and)
    return { code == opcode::bit_or ? std::max (a.low, b.low) : 0,
             low_bits (bit_width (a.high | b.high)) };
  if (is_exact (b) && b.low == low_bits (bit_width (b.low)))
    return wrapped (a.low, a.high - a.low, bit_width (b.low));
  return { 0, std::min (a.high, b.high) };
}

// Multiplying by an odd number and rotating are both one-to-one, and together
// they take the multiples of DIVISOR to their quotients.  That leaves only
// greater results for all other numbers.
interval
exact_quotient (interval a, key divisor, unsigned bits)
{
  const key last = low_bits (bits);
  if (is_exact (a))
    {
      const unsigned turn = trailing_zeros (divisor);
      const key scaled = a.low * inverse_of_odd (divisor >> turn) & last;
      const key carried = turn != 0 ? scaled << (bits - turn) : 0;
      return exactly ((scaled >> turn | carried) & last);
    }
  const key first = a.low / divisor + (a.low % divisor != 0 ? 1 : 0);
  return { first <= a.high / divisor ? first : last / divisor + 1, last };
}

interval
without_lowest_bit (interval a)
{
  if (is_exact (a))
    return exactly (a.low & (a.low - 1));
  const bool holds_single_bit
      = a.low == 0 || bit_width (a.low - 1) < bit_width (a.high);
  return { holds_single_bit ? 0U : 1U, a.high };
}

interval
truth (bool always, bool never)
{
  return { always ? 1U : 0U, never ? 0U : 1U };
}

interval
in_signed_order (interval a, unsigned bits)
{
  return wrapped (a.low + (key{ 1 } << (bits - 1)), a.high - a.low, bits);
}

interval
ordered (interval a, interval b)
{
  return truth (a.high <= b.low, a.low > b.high);
}

} // namespace

void
bounds_evaluator::assume (interval index, std::optional<std::string_view> text)
{
  m_index = index;
  m_text = text;
  m_known.clear ();
}

void
bounds_evaluator::assume_value (const value &v, key number)
{
  m_known.emplace_back (v, exactly (number));
}

std::optional<interval>
bounds_evaluator::bounds (const value &v)
{
  if (v->code == opcode::constant)
    return exactly (v->number);
  if (v->code == opcode::index)
    return m_index;
  for (const auto &[op, known] : m_known)
    if (op == v)
      return known;
  const std::optional<interval> result = compute (*v);
  if (result)
    m_known.emplace_back (v, *result);
  return result;
}

std::optional<interval>
bounds_evaluator::compute (const operation &op)
{
  std::array<interval, 3> in{};
  for (std::size_t i = 0; i < in.size () && op.operands[i]; ++i)
    if (const auto operand = bounds (op.operands[i]))
      in[i] = *operand;
    else
      return {};
  const auto &[a, b, c] = in;
  const unsigned width = op.operands[0]->bits;

  switch (op.code)
    {
    case opcode::resize:
    case opcode::hidden:
      return wrapped (a.low, a.high - a.low, op.bits);
    case opcode::add:
      return sum (a.low + b.low, a, b, width);
    case opcode::subtract:
      return sum (a.low - b.high, a, b, width);
    case opcode::multiply:
      return product (a, b, width);
    case opcode::bit_and:
    case opcode::bit_or:
    case opcode::bit_xor:
      return bitwise (op.code, a, b);
    case opcode::shift_left:
      if (b.high >= width)
        return {};
      return product (a, { key{ 1 } << b.low, key{ 1 } << b.high }, width);
    case opcode::shift_right:
      if (b.high >= width)
        return {};
      return interval{ a.low >> b.high, a.high >> b.low };
    case opcode::divide_exact:
      if (!is_exact (b) || b.low < 2)
        return {};
      return exact_quotient (a, b.low, width);
    case opcode::clear_lowest_bit:
      return without_lowest_bit (a);
    case opcode::trailing_zeros:
      if (a.low == 0)
        return {};
      return is_exact (a) ? exactly (trailing_zeros (a.low))
                          : interval{ 0, bit_width (a.high) - 1 };
    case opcode::minimum:
      return interval{ std::min (a.low, b.low), std::min (a.high, b.high) };
    case opcode::bit_at:
      if (b.high >= width)
        return {};
      return is_exact (a) && is_exact (b) ? exactly (a.low >> b.low & 1)
                                          : truth (false, a.high == 0);
    case opcode::equal:
      if (is_exact (a) && is_exact (b))
        return exactly (a.low == b.low ? 1 : 0);
      return truth (false, a.high < b.low || b.high < a.low
                               || table_misses (op.operands[1], a));
    case opcode::at_most:
      return ordered (a, b);
    case opcode::at_most_signed:
      return ordered (in_signed_order (a, width), in_signed_order (b, width));
    case opcode::select:
      if (is_exact (a))
        return a.low != 0 ? b : c;
      return interval{ std::min (b.low, c.low), std::max (b.high, c.high) };
    case opcode::load:
      return loaded (*op.data, a);
    case opcode::fetch:
      return fetched (op, a, op.operands[1] ? b : exactly (1));
    case opcode::index:
    case opcode::constant:
      break;
    }
  return {};
}

std::optional<interval>
bounds_evaluator::loaded (const table &data, interval slot)
{
  if (slot.high >= data.entries.size ())
    return {};
  if (slot.high - slot.low >= longest_scan)
    {
      const std::vector<std::uint64_t> &sorted = sorted_entries (data);
      return interval{ sorted.front (), sorted.back () };
    }
  const std::uint64_t *entries = data.entries.data ();
  const auto [least, greatest]
      = std::minmax_element (entries + slot.low, entries + slot.high + 1);
  return interval{ *least, *greatest };
}

std::optional<interval>
bounds_evaluator::fetched (const operation &op, interval offset,
                           interval condition) const
{
  const unsigned bytes = op.bits / 8;
  if (!is_exact (offset) || !is_exact (condition))
    return {};
  if (condition.low == 0)
    {
      const key in_zeros
          = (offset.low + zeros_before) & low_bits (op.operands[0]->bits);
      if (in_zeros + bytes > zeros_before + zeros_after)
        return {};
      return exactly (0);
    }
  if (offset.low + bytes > m_index.low)
    return {};
  if (!m_text)
    return interval{ 0, low_bits (op.bits) };
  key number = 0;
  for (unsigned i = bytes; i-- > 0;)
    number = number << 8
             | static_cast<unsigned char> (m_text->at (offset.low + i));
  return exactly (number);
}

// Whether V is a load from a table that has no entry within OTHER.  This is
// how a hash's key check rejects all the keys between two cases at once.
bool
bounds_evaluator::table_misses (const value &v, interval other)
{
  if (v->code != opcode::load)
    return false;
  const std::vector<std::uint64_t> &sorted = sorted_entries (*v->data);
  const auto next
      = std::lower_bound (sorted.begin (), sorted.end (), other.low);
  return next == sorted.end () || *next > other.high;
}

const std::vector<std::uint64_t> &
bounds_evaluator::sorted_entries (const table &data)
{
  const auto [found, is_new] = m_sorted.try_emplace (&data, data.entries);
  if (is_new)
    std::sort (found->second.begin (), found->second.end ());
  return found->second;
}

} // namespace switchlower
