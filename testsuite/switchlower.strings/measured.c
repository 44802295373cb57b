/* A subject is measured only as far as the longest literal, and the tables of a
   position-independent program need no relocation.  */
/* { dg-do compile } */
/* { dg-additional-options "-fPIE" } */

#include "trees.h"

int
section (const char *s)
{
  SECTIONS (BY_STRCMP)
  return -1;
}

/* On x86-64 two vectors find its end, a few words confirm the match, and nothing
   branches.  */
/* { dg-final { scan-assembler-times "pmovmskb" 2 { target x86_64 } } } */
/* { dg-final { instructions section call == 0 { target x86_64 } } } */
/* { dg-final { instructions section branch == 0 { target x86_64 } } } */
/* { dg-final { scan-assembler-not {call\s+(?!strcmp)[a-z]+,} { target sparc } } } */
/* { dg-final { scan-assembler-not "strn?len|memchr|\\.data" } } */
