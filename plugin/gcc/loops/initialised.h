// A loop that stops at its first byte may never look at its end, which a
// correct program then need not have initialised.  Memcheck would report a
// branch on it.

#ifndef SWITCHLOWER_GCC_LOOPS_INITIALISED_H
#define SWITCHLOWER_GCC_LOOPS_INITIALISED_H

#include "gcc/loops/stride.h"

namespace switchlower::loops
{

// Whether the source has already branched on END, or read through it, when it
// reaches LOOP's load.
bool is_initialised (const linear &end, byte_reading &loop);

} // namespace switchlower::loops

#endif
