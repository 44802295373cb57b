/* What only looks like one of the spellings, and stays as it is.  */
/* { dg-do compile } */
/* { dg-additional-options "-fopt-info-optimized=scratch/info" } */
/* { dg-plugin-options "force=if-tree,search" } */

#include "rows.h"

struct port { int number, value; };
struct port writable[] = { PORTS (ROW) };
__attribute__ ((weak)) const struct port replaceable[] = { PORTS (ROW) };
static const volatile struct port changing[] = { PORTS (ROW) };
static const struct port ports[] = { PORTS (ROW) };
static const struct { const char *name; int value; } birds[] = { BIRDS (ROW) };
void note (int);

#define SEARCH(name, table, count, step)                                       \
  int name (int x, size_t n)                                                   \
  {                                                                            \
    for (size_t i = 0; i < count; i++, step)                                   \
      if (table[i].number == x)                                                \
        return table[i].value;                                                 \
    return -1;                                                                 \
  }

SEARCH (in_writable, writable, COUNT (ports), 0)
SEARCH (in_replaceable, replaceable, COUNT (ports), 0)
SEARCH (in_changing, changing, COUNT (ports), 0)
SEARCH (in_a_part, ports, n, 0)
SEARCH (with_an_effect, ports, COUNT (ports), note (x))

int
by_order (const char *s)
{
  for (size_t i = 0; i < COUNT (birds); i++)
    if (strcmp (s, birds[i].name) <= 0)
      return birds[i].value;
  return 0;
}

int
hinted (int x)
{
  if (__builtin_expect (x < 10, 1))
    return 4;
  if (__builtin_expect (x < 30, 1))
    return 17;
  if (__builtin_expect (x < 70, 1))
    return 2;
  return x < 90 ? 8 : 33;
}

#define GET(n) case n: return r->f##n;
#define GETS GET (0) GET (1) GET (2) GET (3) GET (4) GET (5)
struct bits { unsigned f3 : 5, f0 : 7, f5 : 4, f1 : 8, f4 : 5, f2 : 3; };
struct device { volatile int f3, f0, f5, f1, f4, f2; };
struct __attribute__ ((packed)) header { char tag; int f3, f0, f5, f1, f4, f2; };

int of_bits (struct bits *r, int n) { switch (n) { GETS } return 0; }
int of_device (struct device *r, int n) { switch (n) { GETS } return 0; }
int of_header (struct header *r, int n) { switch (n) { GETS } return 0; }

/* { dg-final { scan-file "switch lowered" info } } */
/* { dg-final { scan-file-not "read as a switch|search of|share one access" info } } */
