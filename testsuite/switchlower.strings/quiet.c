/* The search for the end may read a vector that is wider than the subject's array.  That
   is no cause for a warning.  */
/* { dg-do compile } */
/* { dg-additional-options "-Wall -Wextra -Wno-string-compare -Wstringop-overread" } */

#include "trees.h"

void fill (char *);

int
section (void)
{
  char s[12];
  fill (s);
  SECTIONS (BY_STRCMP)
  return -1;
}

/* { dg-final { instructions section call <= 2 } } */
