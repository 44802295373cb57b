/* Searches of a constant table for a string.  */
/* { dg-do compile } */
/* { dg-option-sets "-O2 -fno-pic" "-O2 -fPIC" "-O3 -g" } */
/* { dg-additional-options "-fopt-info-optimized=scratch/info" } */

#include "rows.h"

struct bird { const char *name; int value; };
static const struct bird birds[] = { BIRDS (ROW) };
static const struct bird ended[] = { BIRDS (ROW) { 0, -1 } };
static const struct { char name[8]; short value; } inside[] = { BIRDS (ROW) };
static const struct { const char *name; size_t size; int value; } sized[]
    = { BIRDS (SIZED_ROW) };
struct token { const char *text; size_t size; };

int
counted (const char *s)
{
  for (size_t i = 0; i < COUNT (birds); i++)
    if (!strcmp (s, birds[i].name))
      return birds[i].value;
  return -1;
}

const struct bird *
to_a_null_row (const char *s)
{
  const struct bird *row = ended;
  while (row->name && strcmp (row->name, s))
    row++;
  return row;
}

int
text_in_the_rows (const char *s)
{
  for (int i = 0; i < (int)COUNT (inside); i++)
    if (!strcmp (s, inside[i].name))
      return i;
  return -1;
}

int
by_length (const struct token *t)
{
  for (size_t i = 0; i < COUNT (sized); i++)
    if (t->size == sized[i].size && !memcmp (t->text, sized[i].name, t->size))
      return sized[i].value;
  return 0;
}

int
by_measured_length (const char *s, unsigned n)
{
  for (size_t i = 0; i < COUNT (birds); i++)
    if (strlen (birds[i].name) == n && !strncmp (s, birds[i].name, n))
      return birds[i].value;
  return 0;
}

int
ends_at_the_length (const char *s, int n)
{
  for (const struct bird *row = ended; row->name; row++)
    if (!strncmp (row->name, s, n) && !row->name[n])
      return row->value;
  return 0;
}

int
measured_afterwards (const char *s, size_t n)
{
  for (size_t i = 0; i < COUNT (birds); i++)
    if (!strncmp (s, birds[i].name, n) && strlen (birds[i].name) == n)
      return birds[i].value;
  return 0;
}

int
last_match_wins (const char *s)
{
  int value = 0;
  for (size_t i = 0; i < COUNT (birds); i++)
    if (!strcmp (s, birds[i].name))
      value = birds[i].value;
  return value;
}

int
first_byte_first (const char *s)
{
  for (size_t i = 0; i < COUNT (birds); i++)
    if (*s == *birds[i].name && !strcmp (s, birds[i].name))
      return birds[i].value;
  return -1;
}

/* { dg-final { scan-file-times "search of 19 string literals lowered" 8 info { target x86_64 } } } */
/* { dg-final { scan-file "search of 19 string literals lowered" info } } */
/* { dg-final { scan-function-not {birds} counted } } */
/* { dg-final { scan-function-not {birds} first_byte_first { target x86_64 } } } */
/* { dg-final { instructions counted call <= 1 { target x86_64 && lp64 } } } */
/* { dg-final { instructions to_a_null_row call <= 1 { target x86_64 && lp64 } } } */
/* { dg-final { instructions ends_at_the_length call == 0 { target x86_64 && lp64 } } } */
/* { dg-final { instructions measured_afterwards call == 0 { target x86_64 && lp64 } } } */
/* { dg-final { instructions by_length call == 0 { target x86_64 && lp64 } } } */
