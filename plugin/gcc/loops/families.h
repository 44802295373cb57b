// Sorts the ways round a loop by what any number of them do.

#ifndef SWITCHLOWER_GCC_LOOPS_FAMILIES_H
#define SWITCHLOWER_GCC_LOOPS_FAMILIES_H

#include "gcc/loops/stride.h"

namespace switchlower::loops
{

// Rounds with the same effect.
struct family
{
  stride effect;
  byte_set bytes;
  std::vector<const round *> rounds;
};

// Those of FOUND, the widest first, or why there are none.
std::variant<std::vector<family>, const char *>
find_families (byte_reading &loop, const survey &found);

// The edge on which the source has found the premises of STEPS to hold, and has
// done nothing yet.  A skip there costs the other states nothing.  Null if
// there is none.
edge find_entry (const byte_reading &loop, const survey &found,
                 const family &steps);

} // namespace switchlower::loops

#endif
