/* A switch that gains nothing from a plan is still not left to GCC, whose own
   table would trap on an index far below the cases.  */
/* { dg-do run } */
/* { dg-option-sets "-O1" "-O2" } */
/* { dg-additional-options "-ftrapv" } */

#include "cases.h"

OPAQUE void
far_from_zero (const unsigned *words, int count)
{
  while (count-- > 0)
    switch ((int)(*words++ << 2))
      {
      case 0x30000002: MARK (0); break;
      case 0x30000004: MARK (1); break;
      case 0x30000007: MARK (2); break;
      case 0x30000009: MARK (3); break;
      case 0x3000000b: MARK (4); break;
      case 0x3000000d: MARK (5); break;
      case 0x3000000e: MARK (6); break;
      }
}

int
main (void)
{
  static const unsigned words[] = { 0x20000000, 0x0c000001, 0x1fffffff };
  far_from_zero (words, 3);
  return 0;
}
