/* A hash of two levels masks its bits while the displacement is on its way.  */
/* { dg-do run { target sparc && !lp64 } } */
/* { dg-additional-options "-g -fcompare-debug -mtune=leon3" } */

#include "cases.h"

#define FOUR(ONE, n)                                                           \
  ONE (SCATTER (n), 0) ONE (SCATTER (n + 1), 1) ONE (SCATTER (n + 2), 2)       \
  ONE (SCATTER (n + 3), 3)
#define TWENTY(ONE, n)                                                         \
  FOUR (ONE, n) FOUR (ONE, n + 4) FOUR (ONE, n + 8) FOUR (ONE, n + 12)         \
  FOUR (ONE, n + 16)
#define MANY(ONE, SPAN)                                                        \
  TWENTY (ONE, 0) TWENTY (ONE, 20) TWENTY (ONE, 40) TWENTY (ONE, 60)           \
  TWENTY (ONE, 80) TWENTY (ONE, 100) TWENTY (ONE, 120) TWENTY (ONE, 140)       \
  TWENTY (ONE, 160) TWENTY (ONE, 180)

TUNED ("force=hash") CONSTANT_SWITCH (displaced, int, MANY)

int
main (void)
{
  return WRONG (displaced);
}

/* { dg-final { instructions displaced mask-before-xor == 1 } } */
