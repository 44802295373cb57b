/* A leaf under -fPIC is not left to GCC, which would give it a table and so a
   call of the helper that finds it.  */
/* { dg-do compile { target sparc && !lp64 } } */
/* { dg-option-sets "-O2 -mtune=leon3" "-O2 -mtune=supersparc" } */
/* { dg-additional-options "-fPIC" } */

#include "cases.h"

#define DIGITS(ONE, SPAN) TEN (ONE, 0, 1, )

CODE_SWITCH (jumps, int, DIGITS)
CONSTANT_SWITCH (constants, int, DIGITS)

/* { dg-final { instructions jumps call == 0 } } */
/* { dg-final { instructions constants call == 0 } } */
