// After a skip the byte is a stop, but which one is chance.  Where the source
// treats several stops alike, one branch for them all is always predicted, and
// a branch for each is not.

#ifndef SWITCHLOWER_GCC_LOOPS_STOP_TESTS_H
#define SWITCHLOWER_GCC_LOOPS_STOP_TESTS_H

#include "gcc/loops/scanner.h"

namespace switchlower::loops
{

// Joins such branches of LOOP, which means the same with or without its skip.
// Leaves dead edges to be removed.
void join_stop_tests (const scanner &loop);

} // namespace switchlower::loops

#endif
