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
  /* A copy that starts here goes on over the rest.  */
  unsigned char slack[40];
  unsigned char options;
  unsigned limit;
};

enum
{
  /* It leaves at a NUL, so its bound need not be honest.  */
  ENDS_AT_NUL = 1,
  BOUNDED = 2,
  COPIES = 4,
  /* Its index is an unsigned char, which wraps round.  */
  WRAPS = 8,
  /* It reads its options and its limit in each round.  */
  HAS_STATES = 16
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
