/* A loop that keeps a window of stops may jump over a page that is not there.  */
/* { dg-do run { target x86_64 && native } } */

#include <string.h>
#include <sys/mman.h>

enum { PAGE = 4096 };

__attribute__ ((noipa)) unsigned
places (const char *p, const char *end, long gap)
{
  unsigned sum = 0;
  for (; p < end; p++)
    {
      while (p < end && *p != '\n' && *p != ';')
        p++;
      sum = sum * 33 + (end - p);
      p += gap;
      gap = 0;
    }
  return sum;
}

int
main (void)
{
  char *text = mmap (0, 3 * PAGE, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  memset (text, 'a', 3 * PAGE);
  text[PAGE - 1] = ';';
  if (mprotect (text + PAGE, PAGE, PROT_NONE) != 0)
    return 1;
  for (int before = 1; before < 200; before++)
    if (places (text + PAGE - before, text + 3 * PAGE, PAGE) != 33 * (2 * PAGE + 1))
      return 1;
  return 0;
}
