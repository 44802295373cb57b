// Emits the stores of the rounds that are skipped.

#ifndef SWITCHLOWER_GCC_LOOPS_COPY_H
#define SWITCHLOWER_GCC_LOOPS_COPY_H

#include "gcc/support/builder.h"

namespace switchlower::loops
{

// Addresses and lengths are unsigned integers.

// To ADDRESS, which need not be aligned and may alias anything.
void write (builder &code, tree address, tree value);

// Exactly LENGTH bytes, which is about MEAN_RUN and may be zero.  TO is not
// within them, unless it is FROM.
void copy_run (builder &code, tree from, tree to, tree length, double mean_run);

} // namespace switchlower::loops

#endif
