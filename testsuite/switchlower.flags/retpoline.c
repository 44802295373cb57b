/* With retpolines: a tree with no needless test, whose leaves are the calls.  */
/* { dg-do compile { target x86_64 } } */
/* { dg-option-sets "-O2 -mindirect-branch=thunk -fcf-protection=none" } */

#include "cases.h"

#define DECLARE(key, arm) int handler##arm (int);
#define CALL(key, arm) case key: return handler##arm (argument);

DENSE (DECLARE, )

int
dispatch (unsigned x, int argument)
{
  switch (x) { DENSE (CALL, ) default: return -1; }
}

CONSTANT_SWITCH (loaded, int, SPARSE)

/* { dg-final { scan-assembler-not indirect_thunk } } */
/* { dg-final { instructions dispatch indirect-jump == 0 } } */
/* { dg-final { instructions dispatch branch <= 30 } } */
/* { dg-final { lowered-as loaded {lookup} } } */
