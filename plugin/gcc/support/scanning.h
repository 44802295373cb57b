// Code that looks through text, with no call to the library.

#ifndef SWITCHLOWER_GCC_SUPPORT_SCANNING_H
#define SWITCHLOWER_GCC_SUPPORT_SCANNING_H

#include "gcc/support/builder.h"

namespace switchlower
{

constexpr unsigned vector_bytes = 16;

tree byte_vector_type ();

// A word with a bit for each byte of MATCHES, which is a vector comparison.
tree mask_of (builder &code, tree matches);

// The size of TEXT with its NUL, but at most LIMIT, which is from 1 to MOST.
// BY_VECTORS reads the aligned vectors that hold those bytes, and so touches no
// other page; otherwise only the bytes themselves are read.
tree text_size (builder &code, tree text, tree limit, std::size_t most,
                bool by_vectors);

// Zero if the first COUNT bytes at A and B are equal.  Reads none after the
// first difference.
tree first_difference (builder &code, tree a, tree b, tree count);

} // namespace switchlower

#endif
