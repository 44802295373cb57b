/* What the generated sites and their driver share.  */

#include "../rows.h"

#ifdef ORACLE
#define NAME(name) oracle_##name
#else
#define NAME(name) name
#endif

enum sort { least, most = 0x7fffffff };

struct record
{
  const char *text;
  struct record *self;
  unsigned a, b, c, d, e, array[4];
  struct { unsigned a, b; } in;
  union
  {
    struct { unsigned tag, rest; } one;
    struct { unsigned tag; short rest[2]; } two;
  } either;
  unsigned short small[2];
  unsigned bits : 9, spare : 23;
  unsigned long long wide;
  /* These follow the site's length, as a second key.  */
  int second;
  unsigned char tiny;
  union word
  {
    long l;
    unsigned long u;
    const void *p;
    const char *s;
    int i;
    unsigned n;
  } left, right;
};

typedef unsigned site (long long x, const char *s, size_t n, struct record *r);

extern struct record shared, *current;
extern site *const sites[], *const oracle_sites[];
extern const long long numbers[];
extern const size_t number_count;
extern const char *const words[];

unsigned note (unsigned), note_text (const char *);
unsigned first (unsigned), second (unsigned);
