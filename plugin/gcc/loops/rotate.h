// Lays a loop out so that it falls into its jump table's dispatch.

#ifndef SWITCHLOWER_GCC_LOOPS_ROTATE_H
#define SWITCHLOWER_GCC_LOOPS_ROTATE_H

#include "gcc/gcc_api.h"

namespace switchlower
{

bool has_loops_to_rotate (function *fn);
void rotate_loops (function *fn);

} // namespace switchlower

#endif
