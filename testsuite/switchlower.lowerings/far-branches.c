/* For size, a table beats a tree whose branches cannot all be short.  */
/* { dg-do compile { target x86_64 } } */
/* { dg-option-sets "-Os -fPIE" } */

#include "cases.h"

#define CALL(key, arm) case key: { extern void handler##arm (int); handler##arm (a); break; }

int
dispatch (unsigned x, int a)
{
  switch (x) { DENSE (CALL, ) TEN (CALL, 30, 1, 3) }
  return -1;
}

/* { dg-final { lowered-as dispatch table } } */
