// Keys: the values of an index as unsigned numbers in the index's own order.

#ifndef SWITCHLOWER_CORE_IR_KEY_H
#define SWITCHLOWER_CORE_IR_KEY_H

#include <cassert>
#include <cstdint>
#include <optional>
#include <string>

namespace switchlower
{

using key = unsigned __int128;

constexpr key
low_bits (unsigned count)
{
  return count >= 128 ? ~key{ 0 } : (key{ 1 } << count) - 1;
}

constexpr unsigned
bit_width (key k)
{
  const auto high = static_cast<std::uint64_t> (k >> 64);
  const auto low = static_cast<std::uint64_t> (k);
  if (high != 0)
    return 128 - __builtin_clzll (high);
  return low != 0 ? 64 - __builtin_clzll (low) : 0;
}

constexpr unsigned
trailing_zeros (key k)
{
  assert (k != 0);
  return bit_width (k & -k) - 1;
}

constexpr bool
is_power_of_two (key k)
{
  return k != 0 && (k & (k - 1)) == 0;
}

constexpr key
sign_extend (key k, unsigned from, unsigned to)
{
  const key sign = key{ 1 } << (from - 1);
  return (((k & low_bits (from)) ^ sign) - sign) & low_bits (to);
}

// Whether K, a pattern of WIDTH bits, survives as a signed field of BITS.
constexpr bool
fits_signed (key k, unsigned width, unsigned bits)
{
  return bits >= width || sign_extend (k, bits, width) == k;
}

// The number that ODD multiplies to 1, modulo 2^128.
key inverse_of_odd (key odd);

std::string decimal (key pattern, unsigned bits, bool is_signed);

// The keys of one index.  A signed index has its sign bit flipped, so that
// keys sort as its values do.
struct key_space
{
  unsigned bits = 32;
  bool is_signed = false;
  // No key that can occur has a bit outside this mask.
  key may_be_set = ~key{ 0 };

  // Turns a key into the index's bit pattern, and back.
  constexpr key
  flip (key k) const
  {
    return is_signed ? k ^ (key{ 1 } << (bits - 1)) : k;
  }

  // The nearest keys to K that the mask lets occur.
  std::optional<key> possible_from (key k) const;
  key possible_up_to (key k) const;

  std::string text (key k) const;
};

} // namespace switchlower

#endif
