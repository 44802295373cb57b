/* SPARC has no scaled addresses, so a hash is made as a byte offset that serves
   the table of keys and that of results alike.  */
/* { dg-do run { target sparc && !lp64 } } */
/* { dg-additional-options "-mtune=leon3" } */

#include "cases.h"

/* These differ in the bits that number a word.  */
#define WORDS(ONE, SPAN)                                                       \
  ONE (0x7310a204, 0) ONE (0x1bad0008, 1) ONE (0x20c1f30c, 2)                  \
  ONE (0x5eed1010, 3) ONE (0x0ff1ce14, 4) ONE (0x4c0ffe18, 5)                  \
  ONE (0x3badf01c, 6) ONE (0x6e57ab00, 7)

TUNED ("force=hash") CONSTANT_SWITCH (constants, int, WORDS)
TUNED ("force=hash,table") CODE_SWITCH (jumps, int, WORDS)

int
main (void)
{
  return WRONG (constants) | WRONG (jumps);
}

/* { dg-final { instructions constants shift == 0 } } */
/* { dg-final { instructions jumps shift == 0 } } */
