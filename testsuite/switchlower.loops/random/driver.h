/* What the random loops and their driver share.  */

#include <stddef.h>

struct scan
{
  const unsigned char *next;
  const unsigned char *end;
  unsigned char *out;
  size_t size;
  int delimiter;
  unsigned long notes[4];
  unsigned position;
};

enum
{
  /* It leaves at a NUL, so its bound need not be honest.  */
  ENDS_AT_NUL = 1,
  BOUNDED = 2,
  COPIES = 4,
  /* Its index is an unsigned char, which wraps round.  */
  WRAPS = 8
};

struct loop
{
  unsigned long (*run) (struct scan *);
  int traits;
  /* A '1' for each byte that steps on.  */
  const char *stepping;
};

/* The same loops, with and without the plugin.  A null RUN ends each list.  */
extern const struct loop subjects[], models[];
