/* One switch in two functions, of which the second may have the plugin off.  */
/* { dg-do compile } */

#include "cases.h"

#define MARK_ONE(key, arm) case key: sum += RESULT (arm); MARK (arm); break;

static inline __attribute__ ((always_inline)) int
sum_of (const int *keys, int count)
{
  int sum = 0;
  for (int i = 0; i < count; i++)
    switch (keys[i]) { TEN (MARK_ONE, 0, 1, ) TEN_SCATTERED (MARK_ONE, 1) }
  return sum;
}

OPAQUE int
lowered (const int *keys, int count)
{
  return sum_of (keys, count);
}

#ifdef OFF
TUNED ("off")
#endif
OPAQUE int
left (const int *keys, int count)
{
  return sum_of (keys, count);
}
