/* On LEON3 a range check is laid out to be taken when it passes.  */
/* { dg-do run { target sparc } } */
/* { dg-additional-options "-g -fcompare-debug -mtune=leon3" } */

#include "cases.h"

TUNED ("force=table") CODE_SWITCH (jumps, int, DENSE)

int
main (void)
{
  return WRONG (jumps);
}

/* { dg-final { instructions jumps taken-in-range == 1 } } */
