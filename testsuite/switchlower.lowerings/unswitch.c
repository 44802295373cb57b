/* A loop that does not change the index is copied for each arm.  */
/* { dg-do run } */
/* { dg-option-sets "-O2" "-O3 -g -fcompare-debug" } */
/* { dg-additional-options "-save-temps -fopt-info-optimized=scratch/info" } */

#include "cases.h"

#define STEP(h, byte, mode)                                                    \
  switch (mode)                                                                \
    {                                                                          \
    case 0: case 9 ... 12: h += byte; break;                                   \
    case -3: h = h * 33 + byte; break;                                         \
    case 2: h ^= 5; /* Falls through.  */                                      \
    case 70000: h = h << 3 ^ byte; break;                                      \
    case 4: if (byte == 7) return ~h; break;                                   \
    default: h -= byte;                                                        \
    }

OPAQUE unsigned
mix (const unsigned char *text, int count, int mode)
{
  unsigned h = 1;
  for (int i = 0; i < count; i++)
    STEP (h, text[i], mode)
  return h;
}

OPAQUE unsigned
expected (const unsigned char *text, int count, volatile int mode)
{
  unsigned h = 1;
  for (int i = 0; i < count; i++)
    STEP (h, text[i], mode)
  return h;
}

/* The index need not have a value if the loop ends before the switch.  */
OPAQUE unsigned
guarded (const unsigned char *text, int mode)
{
  unsigned h = 1;
  for (; *text != 0; text++)
    if (*text > 100)
      STEP (h, *text, mode)
  return h;
}

int
main (void)
{
  static const unsigned char text[] = { 200, 3, 99, 7, 41, 0, 255, 18, 5 };
  for (int count = 0; count <= 9; count++)
    for (int mode = -5; mode <= 14; mode++)
      if (mix (text, count, mode) != expected (text, count, mode)
          || mix (text, count, 69990 + mode) != expected (text, count, 69990 + mode))
        return 1;
  return guarded (text, 0) != 201;
}

/* { dg-final { scan-file "unswitch.c:24:.*lowered as unswitch" info { target gcc == 12 } } } */
/* { dg-final { scan-file-not "unswitch.c:4\[0-9\]:.*lowered as unswitch" info } } */
