/* Under these flags the chain of measured.c stays, even with explicit built-ins.  */
/* { dg-do compile } */
/* { dg-option-sets "-O0" "-Og" "-O1" "-O2 -fno-builtin" "-O2 -ffreestanding" "-O2 -fsanitize=undefined" "-O2 -fsanitize-coverage=trace-pc" "-O2 -fno-tree-switch-conversion" "-O2 -fplugin-arg-switchlower-disable=strings" } */

#include "trees.h"

#define strcmp __builtin_strcmp

int
section (const char *s)
{
  SECTIONS (BY_STRCMP)
  return -1;
}

/* { dg-final { scan-assembler-times "\.debug_abbrev" 1 } } */
/* { dg-final { scan-assembler-not "switchlower\.table" } } */
