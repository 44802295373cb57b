/* Chains of equality tests, and trees under each rule for the median.  */
/* { dg-do run } */

#include "cases.h"

#define THREE(ONE, SPAN) ONE (5, 0) ONE (900, 1) ONE (-31000, 2)
#define TWENTY(ONE, SPAN) TEN_SCATTERED (ONE, ) TEN_SCATTERED (ONE, 1)
#define SIXTY(ONE, SPAN)                                                       \
  DENSE (ONE, SPAN) TEN (ONE, 30, 1, 3) TEN (ONE, 40, 1, 4) TEN (ONE, 50, 1, 5)

TUNED ("disable=defer") CODE_SWITCH (three, int, THREE)
TUNED ("branches-only") CODE_SWITCH (tuned, int, SPARSE)
TUNED ("branches-only", "median=middle") CODE_SWITCH (middle, int, SPARSE)
TUNED ("branches-only", "median=densest") CODE_SWITCH (densest, int, SPARSE)
TUNED ("branches-only", "force=chain") CODE_SWITCH (chain, int, TWENTY)
TUNED ("branches-only") CODE_SWITCH (dense, unsigned, SIXTY)

int
main (void)
{
  return WRONG (three) | WRONG (tuned) | WRONG (middle) | WRONG (densest)
         | WRONG (chain) | WRONG (dense);
}

/* { dg-final { lowered-as three {chain !table !hash} } } */
/* { dg-final { instructions three branch <= 4 } } */
/* { dg-final { lowered-as tuned {tree !table !hash} } } */
/* { dg-final { lowered-as middle {tree} } } */
/* { dg-final { lowered-as densest {tree} } } */
/* { dg-final { instructions tuned indirect-jump == 0 } } */
/* { dg-final { instructions tuned load == 0 } } */
/* { dg-final { lowered-as chain {chain !tree} } } */
/* { dg-final { instructions chain branch == 20 } } */

/* 61 ways need 60 branches: a dense tree has no equality test to spare.  */
/* { dg-final { instructions dense branch <= 60 } } */
