/* No range check, and no default, where the index's bits or range settle it.  */
/* { dg-plugin-options "force=table disable=hash" } */

#include "cases.h"

void impossible (void);

#define EIGHT(first, step)                                                     \
  case first: MARK (0); break;                                                 \
  case first + step: MARK (1); break;                                          \
  case first + 2 * step: MARK (2); break;                                      \
  case first + 3 * step: MARK (3); break;                                      \
  case first + 4 * step: MARK (4); break;                                      \
  case first + 5 * step: MARK (5); break;                                      \
  case first + 6 * step: MARK (6); break;                                      \
  case first + 7 * step: MARK (7); break;                                      \
  default: impossible ();

void middle_bits (unsigned x) { switch (x & 0x70) { EIGHT (0, 16) } }
void low_bits (unsigned x) { switch (x & 7) { EIGHT (0, 1) } }
void high_bits (unsigned x) { switch (x >> 29) { EIGHT (0, 1) } }

void
guarded (int x)
{
  if (x >= 20 && x < 28)
    switch (x) { EIGHT (20, 1) }
}

/* { dg-final { scan-assembler-not impossible } } */
/* { dg-final { instructions middle_bits branch == 0 } } */
/* { dg-final { scan-plan {through 8 slots} middle_bits } } */
/* { dg-final { instructions low_bits branch == 0 } } */
/* { dg-final { instructions high_bits branch == 0 } } */
/* { dg-final { instructions guarded branch == 1 } } */
