/* Switches whose keys nearly all go to the default.  */

#include "work.h"

#define HANDLER(code)                                                          \
  OPAQUE void on_##code (unsigned *tally)                                      \
  {                                                                            \
    *tally = *tally * 3 + code;                                                \
  }
#define HANDLE(code)                                                           \
  case code:                                                                   \
    on_##code (&tally);                                                        \
    break;
#define ERRORS(X)                                                              \
  X (400) X (401) X (403) X (404) X (405) X (406) X (408) X (410)

ERRORS (HANDLER)

KERNEL (mostly_default)
{
  const unsigned *codes = (const unsigned *)work->text;
  unsigned tally = 0;
  for (unsigned long i = 0; i < size / sizeof *codes; i++)
    switch (codes[i])
      {
        ERRORS (HANDLE)
      }
  return tally;
}

/* All cases are even.  A test of that would split the default's letters into
   two unpredictable halves.  */
KERNEL (split_default)
{
  const unsigned char *text = work->text;
  unsigned state = 0;
  for (unsigned long i = 0; i < size; i++)
    switch (text[i])
      {
      case '\0':
        return state;
      case '"':
        state ^= i;
        break;
      case '$':
        state = state * 5 + 1;
        break;
      case '(':
      case '*':
        state += 7;
        break;
      case '>':
        state >>= 1;
        break;
      }
  return state;
}
