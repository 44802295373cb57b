/* Each decision is still a branch that is checked twice.  */
/* { dg-do compile } */
/* { dg-option-sets "-O2 -fharden-conditional-branches -fharden-compares" "-Os -fharden-conditional-branches" } */
/* { dg-additional-options "-fdump-tree-optimized -fdump-tree-switchlower-missed" } */

#include "cases.h"

#define KEYS(ONE) TEN_SCATTERED (ONE, )
#define ALLOW(key, arm) case key: return 1;
#define GRANT(key, arm) case key: grant (RESULT (arm)); break;

void grant (int);

int allowed (unsigned x) { switch (x) { KEYS (ALLOW) } return 0; }
void act (unsigned x) { switch (x) { KEYS (GRANT) default: grant (0); } }

/* { dg-final { scan-tree-dump-times "left to GCC" 2 switchlower } } */
/* { dg-final { instructions allowed branch >= 20 { target x86_64 } } } */
/* { dg-final { instructions act branch >= 20 { target x86_64 } } } */
/* { dg-final { scan-tree-dump "__builtin_trap" optimized } } */
/* { dg-final { scan-assembler-not "cmov|switchlower" } } */
