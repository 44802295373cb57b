// The pass that makes scanner loops skip runs of bytes, a vector at a time.

#ifndef SWITCHLOWER_GCC_LOOPS_SKIP_H
#define SWITCHLOWER_GCC_LOOPS_SKIP_H

#include "gcc/gcc_api.h"

namespace switchlower::loops
{

bool has_loops (function *fn);
void skip_runs (function *fn);

} // namespace switchlower::loops

#endif
