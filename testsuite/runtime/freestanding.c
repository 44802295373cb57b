/* The few C library functions that GCC and the tests call on sparc-elf.  The
   start-up file supplies putchar and exit.  */

#include <stddef.h>

/* Keeps GCC from turning these loops into calls to themselves.  */
#pragma GCC optimize("no-tree-loop-distribute-patterns")

int putchar (int character);
_Noreturn void exit (int status);

void
abort (void)
{
  exit (134);
}

int
puts (const char *text)
{
  while (*text)
    putchar (*text++);
  return putchar ('\n');
}

void *
memset (void *to, int byte, size_t size)
{
  for (size_t i = 0; i < size; i++)
    ((unsigned char *)to)[i] = (unsigned char)byte;
  return to;
}

void *
memmove (void *to, const void *from, size_t size)
{
  for (size_t n = 0; n < size; n++)
    {
      size_t i = to < from ? n : size - 1 - n;
      ((unsigned char *)to)[i] = ((const unsigned char *)from)[i];
    }
  return to;
}

void *
memcpy (void *to, const void *from, size_t size)
{
  return memmove (to, from, size);
}

int
memcmp (const void *left, const void *right, size_t size)
{
  const unsigned char *a = left;
  const unsigned char *b = right;
  for (size_t i = 0; i < size; i++)
    if (a[i] != b[i])
      return a[i] - b[i];
  return 0;
}

void *
memchr (const void *bytes, int wanted, size_t size)
{
  for (const unsigned char *byte = bytes; size > 0; size--, byte++)
    if (*byte == (unsigned char)wanted)
      return (void *)byte;
  return NULL;
}

size_t
strlen (const char *text)
{
  size_t length = 0;
  while (text[length])
    length++;
  return length;
}

char *
strcpy (char *to, const char *from)
{
  return memcpy (to, from, strlen (from) + 1);
}

int
strncmp (const char *left, const char *right, size_t limit)
{
  for (size_t i = 0; i < limit; i++)
    if (left[i] != right[i] || !left[i])
      return (unsigned char)left[i] - (unsigned char)right[i];
  return 0;
}

int
strcmp (const char *left, const char *right)
{
  return strncmp (left, right, __PTRDIFF_MAX__);
}
