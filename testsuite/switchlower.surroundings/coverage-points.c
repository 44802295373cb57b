/* A fuzzer tells arms apart by where each calls it from.  */
/* { dg-do run } */
/* { dg-option-sets "-O2 -fsanitize-coverage=trace-pc" "-Os -fsanitize-coverage=trace-pc" } */

#include "cases.h"

#define UNTRACED __attribute__ ((noipa, no_sanitize_coverage))
#define CALL(key, arm) case key: note (RESULT (arm)); break;

static void *last_point, *point_of[30];
static int arm;

UNTRACED void
__sanitizer_cov_trace_pc (void)
{
  last_point = __builtin_return_address (0);
}

UNTRACED void note (int result) { point_of[arm] = last_point; }

OPAQUE void act (int x) { switch (x) { DENSE (CALL, ) } }

UNTRACED int
main (void)
{
  for (arm = 0; arm < 30; arm++)
    {
      act (arm);
      for (int other = 0; other < arm; other++)
        if (point_of[other] == point_of[arm])
          return 1;
    }
  return 0;
}
