/* Arms that give their own key need no table of results.  */
/* { dg-do compile } */
/* { dg-additional-options "-fopt-info-optimized=scratch/info -fdump-tree-switchlower" } */

#define CODES(X) X (101) X (202) X (205) X (307) X (308) X (410) X (418) X (451) X (502) X (511)
#define SAME(n) case n: return n;
#define NEXT(n) case n: return n + 1000;

int checked (unsigned x) { switch (x) { CODES (SAME) } return 0; }
long moved (unsigned x) { switch (x) { CODES (NEXT) } __builtin_trap (); }

/* { dg-final { lowered-as checked {hash identity} { target x86_64 } } } */
/* { dg-final { lowered-as moved {identity} { target x86_64 } } } */
/* { dg-final { instructions checked load == 1 { target x86_64 } } } */
/* { dg-final { instructions checked branch == 0 { target x86_64 } } } */
/* { dg-final { instructions moved load <= 1 { target x86_64 } } } */
