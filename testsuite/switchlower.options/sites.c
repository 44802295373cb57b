/* A site of each kind that the plugin changes.  The tests know their lines.  */

#include "cases.h"

#ifndef ATTRIBUTE
#define ATTRIBUTE
#endif
#define MARK_ONE(key, arm) case key: MARK (arm); break;
#define IS(word) !__builtin_strcmp (s, word)

ATTRIBUTE static inline __attribute__ ((always_inline)) int
inlined (int x)
{
  switch (x) { SPARSE (RETURN_ONE, ) default: return MISSED; }
}

int first_copy (int x) { return inlined (x); }
int second_copy (int x) { return 3 * inlined (x + 1); }

ATTRIBUTE int
converted (unsigned x)
{
  switch (x) { DENSE (RETURN_ONE, ) default: return MISSED; }
}

ATTRIBUTE void
interpreter (const unsigned char *next)
{
  for (;;)
    switch (*next++) { DENSE (MARK_ONE, ) case 30: return; }
}

ATTRIBUTE void
hinted (long x)
{
  switch (__builtin_expect_with_probability (x, 35, 0.8)) { TEN (MARK_ONE, 0, 7, 1) }
}

ATTRIBUTE int
chain (const char *s)
{
  return IS ("north") ? 4 : IS ("east") ? 9 : IS ("south") ? 2 : IS ("west") ? 7
         : IS ("up") ? 12 : IS ("down") ? 5 : IS ("in") ? 8 : IS ("out") ? 1 : 0;
}
