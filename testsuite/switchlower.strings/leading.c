/* Where first bytes tell long literals apart, the subject is not even measured:
   one call confirms, and nothing branches.  Short ones need no call.  */
/* { dg-do compile } */
/* { dg-option-sets "-O2" "-O3 -fPIE" "-O2 -g -fcompare-debug" } */
/* { dg-additional-options "-fopt-info-optimized=scratch/info" } */

#include "trees.h"
#define LONG(text, value) BY_STRCMP (text " of the northern woods", value)
int
tree (const char *s)
{
  TREES (LONG)
  return -1;
}

int
short_tree (const char *s)
{
  TREES (BY_STRCMP)
  return -1;
}

/* { dg-final { scan-file "leading.c:12:\[^\n\]*chain of 12 string literals lowered as a lookup by 1 leading byte" info { target x86_64 } } } */
/* { dg-final { scan-file "lowered as a walk" info { target sparc } } } */
/* { dg-final { scan-assembler-times "call\\s+strcmp" 1 { target x86_64 } } } */
/* { dg-final { scan-assembler-not "memchr|strnlen" } } */
/* { dg-final { instructions tree indirect-jump == 0 { target x86_64 } } } */
/* { dg-final { instructions tree branch == 0 { target x86_64 } } } */
/* { dg-final { instructions short_tree call == 0 { target x86_64 } } } */
