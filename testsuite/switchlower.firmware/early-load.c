/* A pipeline reads a hash's second table while the key is on its way.  */
/* { dg-do run { target sparc && !lp64 } } */
/* { dg-option-sets "-O2 -mtune=leon3" "-O2 -mtune=supersparc" } */
/* { dg-additional-options "-g -fcompare-debug" } */

#include "cases.h"

#define MARK_ONE(key, arm) case key: MARK (arm); sum += RESULT (arm); break;
#define SET_ONE(key, arm) case key: one = RESULT (arm); break;
#define KEY_ONE(key, arm) key, key + 1,
#define ADD_ONE(key, arm) + RESULT (arm) + MISSED

/* Their hash leaves the last slots of its table empty.  */
#define LOW(ONE, SPAN)                                                         \
  ONE (0x1bad0000, 0) ONE (0x2c1f0000, 1) ONE (0x3eed0000, 2)                  \
  ONE (0x4ff10000, 3) ONE (0x5c0f0000, 4) ONE (0x6bad0000, 5)                  \
  ONE (0x7e570000, 6) ONE (0x0a570000, 7) ONE (0x81230000, 8)

#define JUMPS(name, list)                                                      \
  TUNED ("force=hash,table") OPAQUE int name (const unsigned *keys, int count) \
  {                                                                            \
    int sum = 0;                                                               \
    for (int i = 0; i < count; i++)                                            \
      switch (keys[i]) { list (MARK_ONE, ) default: sum += MISSED; }           \
    return sum;                                                                \
  }

JUMPS (jumps, SPARSE)
JUMPS (short_of_the_end, LOW)

TUNED ("force=hash,lookup") OPAQUE int
constants (const unsigned *keys, int count)
{
  int sum = 0;
  for (int i = 0; i < count; i++)
    {
      int one = MISSED;
      switch (keys[i]) { SPARSE (SET_ONE, ) }
      sum += one;
    }
  return sum;
}

TUNED ("force=hash,table") CODE_SWITCH (one_jump, int, SPARSE)
TUNED ("force=hash,lookup") CONSTANT_SWITCH (one_constant, int, SPARSE)

#define WRONG_SUM(name, list)                                                  \
  ({                                                                           \
    static const unsigned keys[] = { list (KEY_ONE, ) };                       \
    name (keys, sizeof keys / sizeof *keys) != 0 list (ADD_ONE, );             \
  })

int
main (void)
{
  return WRONG_SUM (jumps, SPARSE) | WRONG_SUM (short_of_the_end, LOW)
         | WRONG_SUM (constants, SPARSE) | WRONG (one_jump)
         | WRONG (one_constant);
}

/* { dg-final { instructions jumps load-beside-load == 1 } } */
/* { dg-final { instructions short_of_the_end load-beside-load == 1 } } */
/* { dg-final { instructions constants load-beside-load == 1 } } */
