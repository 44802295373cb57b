// Takes back the switches that GCC's early switch conversion made into tables.
//
// That pass stays, since its small result guides inlining and lets loops be
// vectorised.  But it keeps a range check and wide entries, so what is still
// in its form when we run becomes a switch again.

#ifndef SWITCHLOWER_GCC_SWITCH_RECLAIM_H
#define SWITCHLOWER_GCC_SWITCH_RECLAIM_H

#include "gcc/gcc_api.h"

namespace switchlower
{

// Returns whether there were any.  The CFG then needs cleaning up.
bool reclaim_converted_switches (function *fn);

// These go around GCC's conversion, which forgets where a switch was written,
// and put its location on the range check that replaces it.
void save_switch_locations (function *fn);
void locate_range_checks (function *fn);

} // namespace switchlower

#endif
