/* Keys that miss every case get a short path.  */
/* { dg-do compile { target x86_64 } } */

#include "cases.h"

void handle (int);

/* The default goes round, so its keys are tested for first.  */
const char *
scan (const char *next, const unsigned char *classes)
{
  for (;;)
    switch (classes[(unsigned char)*next])
      {
      case 0: case 1: case 2: case 3: return next;
      case 4: MARK (4); next += 2; break;
      case 5: MARK (5); next += 3; break;
      case 6: MARK (6); next += 4; break;
      case 7: MARK (7); return 0;
      default: ++next;
      }
}

/* { dg-final { scan-plan {^  if [^\n]*\n    goto default} scan } } */

/* Slots for 0 to 4 would save a subtraction, but misses below the cases would
   then jump, and those above them would not.  */
void
from_five (const unsigned *keys, const unsigned *end)
{
  for (; keys != end; keys++)
    switch (*keys)
      {
      case 5: MARK (5); break;
      case 6: MARK (6); break;
      case 7: MARK (7); break;
      case 8: MARK (8); break;
      case 9: MARK (9); break;
      case 10: MARK (10); break;
      case 11: MARK (11); break;
      case 12: MARK (12); break;
      case 13: MARK (13); break;
      case 14: MARK (14); break;
      case 15: MARK (15); break;
      case 16: MARK (16); break;
      }
}

/* { dg-final { scan-plan {x - 5} from_five } } */

/* Each round would wait for a multiplication that a miss does not need.  */
#define STEPS(sum)                                                            \
  case 0: sum = sum * 31 + 5; break;                                          \
  case 1: sum = sum * 77 + 9; break;                                          \
  case 2: sum = sum * 45 + 2; break;                                          \
  case 3: sum = sum * 93 + 8; break;                                          \
  case 4: sum = sum * 51 + 3; break;                                          \
  case 5: sum = sum * 67 + 7; break;

unsigned
carried (const unsigned *keys, const unsigned *end)
{
  unsigned sum = 1;
  for (; keys != end; keys++)
    switch (*keys)
      {
        STEPS (sum)
      default: sum = sum * 3 + 1;
      }
  return sum;
}

/* { dg-final { scan-plan {goto default} carried } } */

/* Here no round waits for another.  */
void
not_carried (const unsigned *keys, const unsigned *end, unsigned *out)
{
  for (; keys != end; keys++)
    {
      unsigned sum = *out;
      switch (*keys)
        {
          STEPS (sum)
        default: sum = sum * 3 + 1;
        }
      *out++ = sum;
    }
}

/* { dg-final { scan-plan-not {goto default} not_carried } } */
