/* Runs each loop and its model on the same memory, and compares all of it.  The
   text lies between two guard pages or, given an argument, in a heap block of its
   own size for Valgrind to watch.  A bare board has neither.  */

#include "driver.h"

#ifdef __linux__
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

typedef __UINTPTR_TYPE__ address;

enum
{
  LONGEST = 300,
  /* The part of the page that a trial may change.  */
  WINDOW = 3 * LONGEST + 128
};

static unsigned
below (unsigned limit)
{
  static unsigned state;
  state = state * 1664525 + 1013904223;
  return (state >> 12) % limit;
}

static void
write_text (const struct loop *loop, unsigned char *text, size_t size)
{
  const unsigned mean_run = 1U << below (10);
  for (size_t i = 0; i < size; i++)
    {
      int tries = below (mean_run + 1) == 0 ? 1 : 1000;
      do
        text[i] = 1 + below (255);
      while (loop->stepping[text[i]] != '1' && --tries > 0);
    }
  if (size > 0 && (loop->traits & ENDS_AT_NUL))
    text[loop->traits & WRAPS ? below (size) : size - 1] = 0;
}

static struct scan
scan_of (const struct loop *loop, unsigned char *text, size_t size, int may_lie)
{
  struct scan scan = { text, text + size, NULL, size, below (600) - 200, { 0 }, 0,
                       { 0 }, below (256), below (2 * LONGEST) };
  if (size > 0 && below (2))
    scan.delimiter = text[below (size)];
  if (may_lie && size > 0 && (loop->traits & ENDS_AT_NUL) && below (2))
    {
      const size_t sizes[] = { size + 1 + below (40), __SIZE_MAX__, __SIZE_MAX__ / 2,
                               -(address)text, ~(address)text };
      scan.size = sizes[below (5)];
      scan.end = (const unsigned char *)((address)text + scan.size);
    }
  return scan;
}

static size_t
draw_size (const struct loop *loop)
{
  const size_t size = below (below (2) ? 40 : LONGEST);
  return loop->traits & WRAPS ? 256 : loop->traits & BOUNDED ? size : size + 1;
}

static int
agrees_in_page (int which, unsigned char *page, size_t page_size)
{
  const struct loop *loop = &subjects[which];
  const size_t size = draw_size (loop);
  const size_t gap = below (2) ? 0 : below (33);
  const int at_end = below (2);
  unsigned char *window = at_end ? page + page_size - WINDOW : page;
  unsigned char *text = at_end ? window + WINDOW - size - gap : window + gap;
  unsigned char *spare = at_end ? window : window + LONGEST + 64;
  const char *steps = __builtin_memchr (loop->stepping, '1', 256);
  __builtin_memset (window, steps - loop->stepping, WINDOW);
  write_text (loop, text, size);

  /* A store into the text may wipe out its NUL.  */
  const int overlaps = (loop->traits & BOUNDED) && below (3) == 0;
  struct scan start = scan_of (loop, text, size, !overlaps);
  struct scan *scan = (struct scan *)spare;
  start.out = spare + sizeof start;
  if (loop->traits & COPIES)
    {
      unsigned char *near = text + below (overlaps ? 80 : 41) - 40;
      if (below (2) && near >= window && near + size <= window + WINDOW)
        start.out = near;
      else if ((loop->traits & HAS_STATES) && below (2))
        start.out = scan->slack + below (sizeof start.slack + 8);
    }
  else if (overlaps && size > sizeof start + 8)
    scan = (struct scan *)((address)(text + below (size - sizeof start)) & -8);
  *scan = start;

  static unsigned char before[WINDOW], expected[WINDOW];
  __builtin_memcpy (before, window, WINDOW);
  const unsigned long result = models[which].run (scan);
  __builtin_memcpy (expected, window, WINDOW);
  __builtin_memcpy (window, before, WINDOW);
  return loop->run (scan) == result
         && __builtin_memcmp (window, expected, WINDOW) == 0;
}

#ifdef __linux__

/* The bytes around the text are undefined, or not to be read at all.  */
static int
agrees_in_heap (int which)
{
  const struct loop *loop = &subjects[which];
  const size_t size = draw_size (loop), gap = below (16);
  unsigned char *block = malloc (gap + size + (below (2) ? 0 : below (40)));
  write_text (loop, block + gap, size);
  struct scan scan = scan_of (loop, block + gap, size, 1);
  /* C allows no pointer past the end of a block, but a count may be too large.  */
  if (scan.size - size <= 40)
    scan.end = block + gap + size;
  unsigned char *out = scan.out = malloc (size);
  struct scan model = scan;
  const int agrees = loop->run (&scan) == models[which].run (&model)
                     && scan.next == model.next;
  free (out);
  free (block);
  return agrees;
}

int
main (int argc, char **argv)
{
  (void)argv;
  const size_t size = sysconf (_SC_PAGESIZE);
  unsigned char *pages
      = mmap (NULL, 3 * size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED
      || mprotect (pages + size, size, PROT_READ | PROT_WRITE) != 0)
    return 2;
  for (int which = 0; subjects[which].run != NULL; which++)
    for (int trial = 0; trial < (argc > 1 ? 40 : 300); trial++)
      if (!(argc > 1 ? agrees_in_heap (which)
                     : agrees_in_page (which, pages + size, size)))
        {
          printf ("loop%d differs from its model in trial %d\n", which, trial);
          return 1;
        }
  return 0;
}

#else

int
main (void)
{
  static unsigned char page[2048] __attribute__ ((aligned (8)));
  for (int which = 0; subjects[which].run != NULL; which++)
    for (int trial = 0; trial < 60; trial++)
      if (!agrees_in_page (which, page, sizeof page))
        return 1;
  return 0;
}

#endif
