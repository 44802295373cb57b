/* A literal that is said to be likely is tested first, wherever it stands.  */
/* { dg-do compile } */
/* { dg-additional-options "-fopt-info-all=scratch/info" } */

#include "trees.h"

int
tree (const char *s)
{
  SECTIONS (BY_STRCMP)
  if (__builtin_expect (!strcmp (s, "willow"), 1))
    return 3;
  TREES (BY_STRCMP)
  return -1;
}

/* { dg-final { scan-file "lowered as .*\n;; +\[0-9\]+: \"willow" info } } */
