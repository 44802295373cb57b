/* PROGRAM FILE PASSES: lets the driver process FILE that many times, then
   prints the checksum of its results and the CPU seconds that it took.  */

#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

unsigned long long checksum;

void
require (int ok, const char *what)
{
  if (ok)
    return;
  fprintf (stderr, "%s\n", what);
  exit (EXIT_FAILURE);
}

/* By words, so that checking stays a small part of the time.  */
void
mix_bytes (const void *bytes, size_t size)
{
  const unsigned char *next = bytes;
  for (unsigned long long word; size >= sizeof word; size -= sizeof word)
    {
      memcpy (&word, next, sizeof word);
      mix (word);
      next += sizeof word;
    }
  while (size--)
    mix (*next++);
}

char *
read_file (const char *name, size_t *size)
{
  FILE *file = fopen (name, "rb");
  require (file && fseek (file, 0, SEEK_END) == 0, "cannot open the input");
  *size = ftell (file);
  rewind (file);
  char *text = calloc (*size + 1, 1);
  require (text && fread (text, *size, 1, file) == 1, "cannot read the input");
  fclose (file);
  return text;
}

int
main (int argc, char **argv)
{
  require (argc == 3, "expected a file and a number of passes");
  size_t size;
  const char *text = read_file (argv[1], &size);

  clock_t start = clock ();
  for (int passes = atoi (argv[2]); passes > 0; passes--)
    process (text, size);
  printf ("%llx %f\n", checksum, (double)(clock () - start) / CLOCKS_PER_SEC);
  return 0;
}
