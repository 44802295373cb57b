/* With retpolines, a table is read only by a slot that is in bounds whatever the
   branches before it did.  */
/* { dg-do run { target x86_64 } } */
/* { dg-option-sets "-O2 -mindirect-branch=thunk -fcf-protection=none" "-O2 -fno-pie -no-pie -mindirect-branch=thunk-inline -fcf-protection=none" } */
/* { dg-additional-options "-save-temps -fdump-tree-switchlower" } */

#include "cases.h"

#define CALL(key, arm) case key: return note (RESULT (arm));

OPAQUE int note (int x) { return x; }

OPAQUE int
merged (unsigned x)
{
  switch (x) { DENSE (CALL, ) }
  return MISSED;
}
CHECKER (merged, unsigned, DENSE, 1)

/* Here it is the program's own branch that bounds the index.  */
OPAQUE int
guarded (unsigned x)
{
  if (x < 30)
    switch (x) { DENSE (CALL, ) }
  MARK (missed);
  return MISSED;
}
CHECKER (guarded, unsigned, DENSE, 1)

int main (void) { return WRONG (merged) | WRONG (guarded); }

/* { dg-final { scan-plan {t1\[min \(} merged } } */
/* { dg-final { scan-function cmov merged } } */
/* { dg-final { scan-function {cmov|and} guarded } } */
