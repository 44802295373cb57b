/* Bit tests, for one arm and for several, and at the edges of a word.  */
/* { dg-do run } */
/* { dg-plugin-options "force=mask" { target !x86_64 } } */

#include "cases.h"

#define TWO_ARMS(ONE, first, width)                                            \
  ONE (first, 0) ONE (first + 3, 1) ONE (first + 6, 0) ONE (first + 10, 1)     \
  ONE (first + 17, 0) ONE (first + 21, 1) ONE (first + width - 3, 1)           \
  ONE (first + width - 1, 0)
#define WIDTH_32(ONE, SPAN) TWO_ARMS (ONE, -11, 32)
#define WIDTH_64(ONE, SPAN) TWO_ARMS (ONE, 100, 64)

CODE_SWITCH (one_arm, int, ONE_MASK)
CODE_SWITCH (two_arms, int, WIDTH_32)
TOTAL_CODE_SWITCH (unchecked, int, WIDTH_32)
TUNED ("disable=guess") CODE_SWITCH (whole_word, int, WIDTH_64)

int
main (void)
{
  return WRONG (one_arm) | WRONG (two_arms) | WRONG (unchecked)
         | WRONG (whole_word);
}

/* { dg-final { lowered-as one_arm {mask} } } */
/* { dg-final { scan-function {\$2753205} one_arm { target x86_64 } } } */
/* { dg-final { scan-function {\tbt[lq]?\t} one_arm { target x86_64 } } } */
/* { dg-final { scan-function {%hi\(2752512\)} one_arm { target sparc } } } */
/* { dg-final { instructions one_arm branch <= 2 } } */
/* { dg-final { instructions one_arm load == 0 } } */
/* { dg-final { lowered-as two_arms {mask} } } */
/* { dg-final { instructions unchecked branch == 1 } } */
/* { dg-final { lowered-as whole_word {mask} { target x86_64 && lp64 } } } */
