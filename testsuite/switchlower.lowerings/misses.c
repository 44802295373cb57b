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
