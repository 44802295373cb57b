/* Jump tables and data tables all go to the named section, and work from there.  */
/* { dg-do run } */
/* { dg-option-sets -O1 -O2 -Os "-O2 -g -fcompare-debug -fPIC" "-O2 -ffunction-sections" } */
/* { dg-plugin-options "table-section=.tables" } */

#include "cases.h"

TUNED ("force=table") CODE_SWITCH (jumps, int, DENSE)
TUNED ("force=hash,table") CODE_SWITCH (hashed, int, SPARSE)
TUNED ("force=lookup") CONSTANT_SWITCH (loads, int, DENSE)

int
main (void)
{
  return WRONG (jumps) | WRONG (hashed) | WRONG (loads);
}

/* { dg-final { instructions jumps indirect-jump == 1 } } */
/* { dg-final { section-bytes .tables >= 200 } } */
