/* SuperSPARC works out the address of the next index beside the latch's
   comparison, and loads that index in the delay slot.  */
/* { dg-do run { target sparc && !lp64 } } */
/* { dg-additional-options "-g -fcompare-debug -mtune=supersparc" } */

#include "cases.h"

#define MARK_ONE(key, arm) case key: sum += RESULT (arm); MARK (arm); break;
#define KEY_ONE(key, arm) key,
#define ADD_ONE(key, arm) + RESULT (arm)

TUNED ("force=table") OPAQUE int
sum_from (const int *keys, unsigned first, unsigned end)
{
  int sum = 0;
  for (unsigned i = first; i < end; i++)
    switch (keys[i]) { TEN (MARK_ONE, 0, 1, ) }
  return sum;
}

int
main (void)
{
  static const int keys[] = { -1, TEN (KEY_ONE, 0, 1, ) 10 };
  int wrong = 0;
  for (unsigned cut = 0; cut <= 12; cut++)
    wrong |= sum_from (keys, 0, cut) + sum_from (keys, cut, 12)
             != 0 TEN (ADD_ONE, 0, 1, );
  return wrong;
}

/* { dg-final { instructions sum_from load-in-delay-slot >= 10 } } */
