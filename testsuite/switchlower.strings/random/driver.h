/* What a generated program and its driver share.  */

#include <stddef.h>

enum { room = 128 }; /* For a subject, with its terminator.  */

struct text
{
  const char *bytes;
  size_t size;
};

struct input
{
  char *text;
  size_t size;
};

typedef int chain (struct input *in, long length, int flag, int mode);

#ifdef __cplusplus
extern "C" {
#endif

int note (int arm);
int note_bytes (const char *bytes, size_t size);

unsigned char oracle_read (const char *at);
void oracle_write (char *at, char byte);
int oracle_compare (const char *a, const char *b, size_t limit, int stops_at_nul);
size_t oracle_strlen (const char *text);
void oracle_memcpy (char *to, const char *from, size_t size);
void oracle_strcpy (char *to, const char *from);

/* Exits unless ACTUAL does what EXPECTED does, on subjects near LITERALS.  */
void check (chain *expected, chain *actual, const char *name,
            const struct text *literals, size_t count);
void check_all (void);

#ifdef __cplusplus
}
#endif
