/* A function in a section of its own gets tables once they have a section too,
   which may be the same one.  Equal tables are not shared between sections.  */
/* { dg-do run } */
/* { dg-additional-options "-fno-pic -fno-pie" } */
/* { dg-additional-options "-no-pie" { target hosted } } */

#include "cases.h"

#define IN_RAM __attribute__ ((section (".ramcode")))

IN_RAM TUNED ("disable=defer") CONSTANT_SWITCH (unplaced, int, SPARSE)
IN_RAM TUNED ("table-section=.ramcode") CONSTANT_SWITCH (beside, int, SPARSE)
IN_RAM TUNED ("table-section=.ramcode") CODE_SWITCH (jumps, int, DENSE)
IN_RAM TUNED ("table-section=.tables") CONSTANT_SWITCH (apart, int, SPARSE)

int
main (void)
{
  return WRONG (unplaced) | WRONG (beside) | WRONG (jumps) | WRONG (apart);
}

/* { dg-final { lowered-as unplaced {!hash} } } */
/* { dg-final { lowered-as beside {hash lookup} } } */
/* { dg-final { lowered-as jumps {table} } } */
/* { dg-final { lowered-as apart {hash lookup} } } */
/* { dg-final { section-bytes .tables >= 100 } } */
