#include "core/ir/key.h"

#include <algorithm>

namespace switchlower
{

key
inverse_of_odd (key odd)
{
  assert (odd % 2 == 1);
  // Each Newton step doubles the number of right bits, starting from three.
  key inverse = odd;
  for (unsigned right = 3; right < 128; right *= 2)
    inverse *= 2 - odd * inverse;
  return inverse;
}

std::string
decimal (key pattern, unsigned bits, bool is_signed)
{
  const bool negative = is_signed && (pattern >> (bits - 1)) != 0;
  key magnitude = negative ? -pattern & low_bits (bits) : pattern;
  std::string digits;
  do
    digits += static_cast<char> ('0' + magnitude % 10);
  while ((magnitude /= 10) != 0);
  if (negative)
    digits += '-';
  std::reverse (digits.begin (), digits.end ());
  return digits;
}

std::optional<key>
key_space::possible_from (key k) const
{
  const key stray = k & ~may_be_set;
  if (stray == 0)
    return k;
  // Count upwards through the mask's bits alone.
  const key mask = may_be_set & low_bits (bits);
  const key next = ((k | low_bits (bit_width (stray)) | ~mask) + 1) & mask;
  return next != 0 ? std::optional (next) : std::nullopt;
}

key
key_space::possible_up_to (key k) const
{
  return (k | low_bits (bit_width (k & ~may_be_set))) & may_be_set;
}

std::string
key_space::text (key k) const
{
  return decimal (flip (k), bits, is_signed);
}

} // namespace switchlower
