/* What the scanner kernels share.  */

#ifndef SWITCHLOWER_BENCH_SCANNER_H
#define SWITCHLOWER_BENCH_SCANNER_H

#include "work.h"

/* Adds the place where a run ended to the checksum SUM.  */
static inline unsigned
note (unsigned sum, unsigned place)
{
  return sum * 33 + place;
}

#endif
