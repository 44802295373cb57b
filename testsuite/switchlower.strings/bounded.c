/* A lookup of terminated literals that may not call strcmp reads both the place
   and the size of its literal from tables.  */
/* { dg-do run } */
/* { dg-option-sets "-Os" "-Os -fPIC" } */
/* { dg-plugin-options force=strings } */
/* { dg-additional-options "-fopt-info-optimized=scratch/info" } */

#include "trees.h"

#define LONG(text) text " of the woods to the north of the great lakes"
#define BOUNDED(text, value)                                                   \
  if (!memcmp (s, LONG (text), sizeof LONG (text))) return value;

__attribute__ ((noipa)) int
section (const char *s)
{
  SECTIONS (BOUNDED)
  TREES (BOUNDED)
  return -1;
}

/* Whether TEXT is found, and nothing that differs from it in one byte.  */
static int
only_finds (char *text, int value)
{
  for (char *at = text; *at; at++)
    {
      *at ^= 0x80;
      if (section (text) != -1)
        return 0;
      *at ^= 0x80;
    }
  return section (text) == value;
}

#define CHECK(text, value)                                                     \
  if (!only_finds ((char[80]){ LONG (text) }, value))                          \
    return 1;

int
main (void)
{
  SECTIONS (CHECK)
  TREES (CHECK)
  return 0;
}

/* { dg-final { scan-file "lowered as a lookup" info } } */
