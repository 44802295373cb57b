/* A case that is known or guessed to dominate is tested first.  */

#include "cases.h"

#define MARK_ONE(key, arm) case key: MARK (arm); break;

void
expected (int x)
{
  switch (__builtin_expect (x, 17)) { DENSE (MARK_ONE, ) }
}

void
stated (int x)
{
  switch (__builtin_expect_with_probability (x, 23, 0.97)) { DENSE (MARK_ONE, ) }
}

void
labelled (int x)
{
  switch (x)
    {
      DENSE (MARK_ONE, )
    case 30:
    often: __attribute__ ((hot, unused));
      MARK (30);
    }
}

/* A scanner of text mostly goes round.  */
const unsigned char *
scan (const unsigned char *p)
{
  for (;; p++)
    switch (*p)
      {
      case 'a' ... 'z': MARK (letter); continue;
#define LEAVE(key, arm) case key: MARK (arm); return p;
        THIRTY (LEAVE, 32, 2)
      default: return 0;
      }
}

/* { dg-final { scan-plan {^  if x == 17 } expected } } */
/* { dg-final { instructions expected indirect-jump == 1 { target x86_64 } } } */
/* { dg-final { scan-plan {^  if x == 23 } stated } } */
/* { dg-final { scan-plan {^  if x == 30 } labelled } } */
/* { dg-final { scan-plan {goto case 97..122  \[80\.} scan } } */
