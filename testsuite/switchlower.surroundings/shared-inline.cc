/* Two units have the same inline functions, and the linker drops one copy with its
   tables.  */

#include "cases.h"

__attribute__ ((noinline)) inline int
weight (int x)
{
  switch (x) { SPARSE (RETURN_ONE, RETURN_SPAN) }
  return MISSED;
}

/* GCC moves these into the group of their only user.  */
typedef int step (int);
#define STEP(n) static int step##n (int x) { return 3 * x + n; }
STEP (0) STEP (1) STEP (2)

__attribute__ ((noinline)) inline step *
pick (int x)
{
  switch (x)
    {
    case 0: case 4: case 7: return step2;
    case 1: case 3: case 6: return step0;
    default: return step1;
    }
}

#if UNIT == 1
int other (int x) { return weight (x) + pick (x) (1); }
#else
int other (int);
volatile int count = 1;

int
main ()
{
  return other (count) != MISSED + 3 || pick (count + 3) (0) != 2
         || weight (SCATTER (2) + count - 1) != RESULT (2);
}
#endif
