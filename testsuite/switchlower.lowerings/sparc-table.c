/* V8 cannot address data relative to the program counter, so position-independent
   code reaches a jump table through a helper that finds the GOT.  */
/* { dg-do assemble { target sparc && !hosted } } */
/* { dg-option-sets "-O2 -mcpu=v8 -fPIC" } */

#include "cases.h"

TUNED ("force=table") CODE_SWITCH (pick, int, DENSE)

int
left_to_the_planner (int x)
{
  switch (x) { TEN (GOTO_ONE, 0, 1, ) default: return MISSED; }
  ALL_ARMS
}

/* { dg-final { instructions pick indirect-jump == 1 } } */

/* The planner knows that price, and does not pay it for ten cases.  */
/* { dg-final { scan-function-not get_pc_thunk left_to_the_planner } } */
