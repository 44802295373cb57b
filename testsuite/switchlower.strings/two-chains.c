/* The second chain's subject is worked out in the middle of the first, and the
   arms of a third give pointers of two kinds.  */
/* { dg-do run } */
/* { dg-option-sets "-O2" "-O2 -fplugin-arg-switchlower-force=strings" } */

#include "trees.h"

#define OPAQUE __attribute__ ((noipa))
#define NOTED(text, value) else if (!strcmp (first, text)) note (value, s);

struct option { const char *name; };

int noted;
OPAQUE int ask (void) { return 0; }
OPAQUE void note (int value, const char *s) { noted += value; }

OPAQUE int
both (const char *first, const struct option *option)
{
  if (!strcmp (first, "none"))
    return -1;
  if (!strcmp (first, "some") && ask ())
    return -2;
  const char *s = option->name + 2;
  if (!strcmp (first, "all"))
    note (1, s);
  TREES (NOTED)
  note (0, 0);
  SECTIONS (BY_STRCMP)
  return 0;
}

OPAQUE void *
symbol (const char *s)
{
  BY_STRCMP ("ask", (void *) ask) BY_STRCMP ("noted", (void *) &noted)
  BY_STRCMP ("note", (void *) note) BY_STRCMP ("both", (void *) both)
  BY_STRCMP ("noted+1", (void *) (&noted + 1))
  return 0;
}

int
main (void)
{
  const struct option option = { "--.debug_loc" };
  return both ("elm", &option) != 61 || noted != 85 || symbol ("noted") != &noted
         || symbol ("note") != (void *) note || symbol ("not") != 0;
}
