/* One long literal among many is tested apart, so that the others are still
   confirmed by a few words.  */
/* { dg-do run } */
/* { dg-option-sets "-O2" "-O3 -fPIE" "-O2 -g -fcompare-debug" } */
/* { dg-additional-options "-fopt-info-optimized=scratch/info" } */

#include "trees.h"

#define LONG "oak bark, as the tanners of the northern woods have dried it"
#define PARTS(X, text, value)                                                  \
  X (text " bark", value) X (text " leaf", value + 200)                        \
  X (text " root", value + 400) X (text " seed", value + 600)                  \
  X (text " twig", value + 800) X (text " wood", value + 1000)
#define PARTS_BY_STRCMP(text, value) PARTS (BY_STRCMP, text, value)
#define PARTS_BY_LENGTH(text, value) PARTS (BY_LENGTH, text, value)

__attribute__ ((noipa)) int
terminated (const char *s)
{
  BY_STRCMP (LONG, 7)
  TREES (PARTS_BY_STRCMP)
  return -1;
}

__attribute__ ((noipa)) int
counted (const char *s, size_t n)
{
  BY_LENGTH (LONG, 7)
  TREES (PARTS_BY_LENGTH)
  return -1;
}

#define CHECK(text, value)                                                     \
  if (terminated (text) != value || counted (text, sizeof text - 1) != value)  \
    return 1;
#define CHECK_NEAR(text, value)                                                \
  CHECK (text, value) CHECK (text "s", -1) CHECK ("x" text, -1)
#define CHECK_PARTS(text, value) PARTS (CHECK_NEAR, text, value)

int
main (void)
{
  TREES (CHECK_PARTS)
  CHECK_NEAR (LONG, 7)
  CHECK ("oak bark, as the tanners of the northern woods have dried us", -1)
  CHECK ("oak bark, as the", -1)
  return 0;
}

/* { dg-final { scan-file "outlier.c:20:\[^\n\]*by 2 words, with some literals tested apart" info { target x86_64 && lp64 } } } */
/* { dg-final { scan-file "outlier.c:28:\[^\n\]*by 2 words, with some literals tested apart" info { target x86_64 && lp64 } } } */
