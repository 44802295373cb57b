/* A table that GCC has made is taken back unless its range check is cheaper
   than the wait for a select.  */
/* { dg-do compile { target x86_64 } } */

#include "cases.h"

#define STEP(x, length)                                                        \
  switch (x)                                                                   \
    {                                                                          \
    case 0: length = 3; break;                                                 \
    case 1: length = 9; break;                                                 \
    case 2: length = 2; break;                                                 \
    case 3: length = 7; break;                                                 \
    case 4: length = 4; break;                                                 \
    case 5: length = 12; break;                                                \
    default: length = 1;                                                       \
    }

#define WALK(name, distance)                                                   \
  int name (const unsigned char *next, const unsigned char *end)               \
  {                                                                            \
    int total = 0;                                                             \
    for (int length; next < end; next += distance, total += length)            \
      STEP (*next, length)                                                     \
    return total;                                                              \
  }

WALK (steady, 1)
WALK (carried, length)
TUNED ("force=lookup") WALK (insisted, length)

/* { dg-final { lowered-as steady lookup } } */
/* { dg-final { scan-function CSWTCH carried } } */
/* { dg-final { lowered-as insisted lookup } } */
