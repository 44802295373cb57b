/* On a pipeline, each arm gets its own copy of the test that ends a round.  */
/* { dg-do run { target sparc } } */
/* { dg-option-sets "-O2 -mtune=leon3" "-O2 -mtune=supersparc" } */
/* { dg-additional-options "-g -fcompare-debug" } */

#include "cases.h"

#define MARK_ONE(key, arm) case key: sum += RESULT (arm); MARK (arm); break;
#define KEY_ONE(key, arm) key,
#define ADD_ONE(key, arm) + RESULT (arm)

#define SUM(name)                                                              \
  OPAQUE int name (const int *keys, int count)                                 \
  {                                                                            \
    int sum = 0;                                                               \
    for (int i = 0; i < count; i++)                                            \
      switch (keys[i]) { TEN (MARK_ONE, 0, 1, ) }                              \
    return sum;                                                                \
  }

TUNED ("force=table") SUM (copied)
TUNED ("force=table", "disable=thread") SUM (shared)
__attribute__ ((cold)) TUNED ("force=table") SUM (small)

/* The attribute stays with its switch.  */
static inline __attribute__ ((always_inline)) TUNED ("force=table", "disable=thread") int
inner (const int *keys, int count)
{
  int sum = 0;
  for (int i = 0; i < count; i++)
    switch (keys[i]) { TEN (MARK_ONE, 0, 1, ) }
  return sum;
}

OPAQUE int
inlined (const int *keys, int count)
{
  return inner (keys, count);
}

int
main (void)
{
  static const int keys[] = { -1, TEN (KEY_ONE, 0, 1, ) 10 };
  int wrong = 0;
  /* Each arm ends the loop once.  */
  for (int count = 0; count <= 12; count++)
    wrong |= copied (keys, count) != shared (keys, count);
  return wrong | (copied (keys, 12) != 0 TEN (ADD_ONE, 0, 1, ));
}

/* { dg-final { instructions copied branch >= 11 } } */
/* { dg-final { instructions shared branch <= 4 } } */
/* { dg-final { instructions inlined branch <= 4 } } */
/* { dg-final { instructions small branch <= 4 } } */
