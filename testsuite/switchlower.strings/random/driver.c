/* Runs each generated chain beside its oracle, on every literal and on what is
   near one.  The oracle notes how many bytes the source may touch.  The real
   chain gets just those, next to a guard page, so that any other read faults.
   It is compiled without the plugin and needs no C library.  */

#include "driver.h"

int puts (const char *);
int mprotect (void *, size_t, int);

enum { page = 8192, margin = 48 };
enum { no_access = 0, read_and_write = 3 };

static char pages[3 * page] __attribute__ ((aligned (page)));
static char original[room];
static size_t entitled;
static unsigned notes;

static void
protect_page (char *start, long allowed)
{
#if defined NO_MMU
  long failed = 0;
#elif defined __linux__
  long failed = mprotect (start, page, allowed);
#else
  /* sparc-elf under qemu-sparc: Linux's mprotect, without a library.  */
  register long failed __asm__ ("o0") = (long) start;
  register long size __asm__ ("o1") = page, access __asm__ ("o2") = allowed;
  __asm__ volatile ("mov 74, %%g1; ta 0x10"
                    : "+r" (failed) : "r" (size), "r" (access) : "g1", "cc", "memory");
#endif
  if (failed)
    __builtin_exit (2);
}

static void
guard (long allowed)
{
  protect_page (pages, allowed);
  protect_page (pages + 2 * page, allowed);
}

int
note (int arm)
{
  return (notes = notes * 31 + arm + 1) & 0xffff;
}

int
note_bytes (const char *bytes, size_t size)
{
  for (size_t i = 0; i < size; i++)
    note ((unsigned char) bytes[i]);
  return note (size);
}

static void
touch (const char *at)
{
  size_t offset = (size_t) at - (size_t) original;
  if (offset < room && offset >= entitled)
    entitled = offset + 1;
}

unsigned char
oracle_read (const char *at)
{
  touch (at);
  return *at;
}

void
oracle_write (char *at, char byte)
{
  touch (at);
  *at = byte;
}

/* A comparison may read on after a difference, but not past its limit or the
   end of either string.  */
int
oracle_compare (const char *a, const char *b, size_t limit, int stops_at_nul)
{
  int result = 0;
  for (size_t i = 0; i < limit; i++)
    {
      int x = oracle_read (a + i), y = oracle_read (b + i);
      result = result ? result : x - y;
      if (stops_at_nul && (!x || !y))
        break;
    }
  return result;
}

size_t
oracle_strlen (const char *text)
{
  size_t length = 0;
  while (oracle_read (text + length))
    length++;
  return length;
}

void
oracle_memcpy (char *to, const char *from, size_t size)
{
  for (size_t i = 0; i < size; i++)
    oracle_write (to + i, oracle_read (from + i));
}

void
oracle_strcpy (char *to, const char *from)
{
  oracle_memcpy (to, from, oracle_strlen (from) + 1);
}

static unsigned
below (unsigned limit)
{
  static unsigned state;
  state = state * 1664525 + 1013904223;
  return (state >> 16) % limit;
}

/* A place at any alignment: just after a guard page, just before one, or across
   two of x86's pages.  The bytes around it must make no difference.  */
static char *
random_place (void)
{
  char *const first = pages + page, *const end = first + page;
  char *const places[] = { first + below (17), end - entitled - below (17),
                           first + page / 2 - below (margin) };
  char *place = places[below (3)];
  char *from = place - first < margin ? first : place - margin;
  char *to = end - place < room + margin ? end : place + room + margin;
  __builtin_memset (from, "\0a\377"[below (3)], to - from);
  return place;
}

static void
compare_on (chain *expected, chain *actual, const char *name,
            const char *subject, long length)
{
  const int flag = below (3) == 0, mode = below (8);
  struct input in = { original, length < 0 || length > room ? 0 : (size_t) length };
  __builtin_memcpy (original, subject, room);
  entitled = notes = 0;
  const int wanted = expected (&in, length, flag, mode);
  const unsigned wanted_notes = notes;

  for (int turn = 0; turn < 2; turn++)
    {
      in.text = turn ? random_place () : pages + 2 * page - entitled;
      __builtin_memcpy (in.text, subject, entitled);
      notes = 0;
      if (actual (&in, length, flag, mode) != wanted || notes != wanted_notes
          || __builtin_memcmp (in.text, original, entitled))
        {
          puts (name);
          puts (subject);
          __builtin_exit (1);
        }
    }
}

void
check (chain *expected, chain *actual, const char *name,
       const struct text *literals, size_t count)
{
  static const char others[] = { 0, 'a', 'b', 'z', (char) 255 };
  for (size_t i = 0; i < count; i++)
    for (size_t at = 0; at <= literals[i].size + 1; at++)
      for (size_t j = 0; j < sizeof others; j++)
        {
          /* The literal with one byte changed, cut short or added to.  */
          long size = literals[i].size;
          char subject[room] = { 0 };
          if (j % 2 == 1)
            __builtin_memset (subject, 'a', room - 1);
          __builtin_memcpy (subject, literals[i].bytes, size + 1);
          subject[at] = others[j];
          const long lengths[] = { size, size, size + 1, (long) at, -1, 65536 + size };
          for (size_t k = 0; k < sizeof lengths / sizeof *lengths; k++)
            compare_on (expected, actual, name, subject, lengths[k]);
        }
}

int
main (void)
{
  guard (no_access);
  check_all ();
  guard (read_and_write); /* LeakSanitizer reads all data at the exit.  */
  return 0;
}
