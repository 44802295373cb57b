// Emits the search for the end of a run on a machine without vectors.

#ifndef SWITCHLOWER_GCC_LOOPS_WORD_RUN_H
#define SWITCHLOWER_GCC_LOOPS_WORD_RUN_H

#include "gcc/loops/scanner.h"

namespace switchlower::loops
{

// The rounds that step on in whole words from CURSOR, an aligned address as an
// integer.
tree emit_word_run (builder &code, const scanner &loop, const word_test &test,
                    tree cursor);

} // namespace switchlower::loops

#endif
