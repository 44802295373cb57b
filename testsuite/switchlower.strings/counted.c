/* Behind a length test, words or one memcmp confirm.  strncmp allows the subject
   to end before the length, so a search for its end comes first.  */
/* { dg-do compile } */

#include "trees.h"

#define BY_TEXT(text, value)                                                   \
  if (n == sizeof text - 1 && !strncmp (s, text, n)) return value;
#define BY_FOUR(text, value) if (!memcmp (s, text "_ok", 5)) return value;

int
bytes (const char *s, int n)
{
  TREES (BY_LENGTH)
  return -1;
}

int
text (const char *s, size_t n)
{
  TREES (BY_TEXT)
  return -1;
}

int
one_size (const char *s)
{
  TREES (BY_FOUR)
  return -1;
}

int fail (const char *);

int
miss_has_code (const char *s, size_t n)
{
  TREES (BY_LENGTH)
  return fail (s);
}

/* { dg-final { scan-function-not "memcmp" miss_has_code { target x86_64 } } } */
/* { dg-final { instructions miss_has_code branch <= 4 { target x86_64 } } } */
/* { dg-final { scan-function-not "strncmp" bytes } } */
/* { dg-final { instructions bytes call == 0 { target x86_64 } } } */
/* { dg-final { instructions text call == 0 { target x86_64 } } } */
/* { dg-final { scan-assembler-not "memchr|strnlen" } } */
/* { dg-final { instructions one_size call <= 1 { target x86_64 } } } */
