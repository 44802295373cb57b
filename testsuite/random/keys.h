/* Integer types and the case values of a switch.  */

#ifndef SWITCHLOWER_RANDOM_KEYS_H
#define SWITCHLOWER_RANDOM_KEYS_H

#include "code.h"

namespace switchlower::random
{

/* A value is held as its low BITS bits.  Its rank is its position in the
   type's order, from 0 for the least.  */
struct integer_type
{
  std::string name; /* A C type that holds every value.  */
  unsigned bits;
  bool is_signed;

  u128 mask () const;
  u128 rank (u128 value) const;
  u128 value_at (u128 position) const;
  u128 extend (u128 value) const;
  std::string literal (u128 value) const;
};

/* One of s8, u8 ... s64, u64, or with INT128 also s128 or u128.  */
integer_type standard_type (dice &choose, bool int128);

/* The ranks LOW to HIGH.  */
struct case_range
{
  u128 low;
  u128 high;
  std::size_t arm = 0;
};

/* Sorted, disjoint and never empty.  With NEAR, they start around that value.
 */
std::vector<case_range> random_cases (dice &choose, const integer_type &type,
                                      const u128 *near);

/* The same, but so many that the plugin takes their switch in an early pass.
   TYPE must have at least large_index_bits bits.  */
constexpr unsigned large_index_bits = 11;
std::vector<case_range> many_cases (dice &choose, const integer_type &type);

/* The values at which a wrong lowering of CASES is likeliest to show.  */
std::vector<u128> telling_values (dice &choose, const integer_type &type,
                                  const std::vector<case_range> &cases);

} // namespace switchlower::random

#endif
