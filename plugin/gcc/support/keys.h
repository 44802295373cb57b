// Between GCC's integer constants and keys.

#ifndef SWITCHLOWER_GCC_SUPPORT_KEYS_H
#define SWITCHLOWER_GCC_SUPPORT_KEYS_H

#include "core/ir/key.h"

#include "gcc/gcc_api.h"

namespace switchlower
{

// NUMBER, extended as SIGN says, as a pattern of BITS.
inline key
pattern_of (const wide_int_ref &number, signop sign, unsigned bits)
{
  const key both = key{ static_cast<std::uint64_t> (number.elt (1)) } << 64
                   | static_cast<std::uint64_t> (number.elt (0));
  const unsigned precision = number.get_precision ();
  return sign == SIGNED ? sign_extend (both, precision, bits)
                        : both & low_bits (precision);
}

inline key
pattern_of (tree constant, unsigned bits)
{
  return pattern_of (wi::to_wide (constant), TYPE_SIGN (TREE_TYPE (constant)),
                     bits);
}

inline tree
constant_of (tree type, key pattern)
{
  if (TYPE_PRECISION (type) <= 64)
    return build_int_cstu (type, static_cast<std::uint64_t> (pattern));
  const std::array halves{ static_cast<HOST_WIDE_INT> (pattern),
                           static_cast<HOST_WIDE_INT> (pattern >> 64) };
  return wide_int_to_tree (
      type, wide_int::from_array (halves.data (), 2, TYPE_PRECISION (type)));
}

inline tree
integer_type (unsigned bits, bool is_signed = false)
{
  return build_nonstandard_integer_type (bits, is_signed ? 0 : 1);
}

} // namespace switchlower

#endif
