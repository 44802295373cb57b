// Threaded dispatch: a jump of its own for each handler of an interpreter.

#ifndef SWITCHLOWER_GCC_LOOPS_THREAD_H
#define SWITCHLOWER_GCC_LOOPS_THREAD_H

#include "gcc/gcc_api.h"

namespace switchlower
{

bool has_jumps_to_thread (function *fn);
void thread_handlers (function *fn);

} // namespace switchlower

#endif
