/* Runs each site beside its oracle, on and next to every number and word of the
   program, and compares results, calls and memory.  */

#include "sites.h"

struct record shared, *current = &shared;
static unsigned notes;

unsigned
note (unsigned what)
{
  return notes = notes * 33 + what + 1;
}

unsigned
note_text (const char *text)
{
  while (*text)
    note (*text++);
  return notes;
}

unsigned first (unsigned v) { return note (v + 1); }
unsigned second (unsigned v) { return note (v ^ 99); }

static unsigned
outcome (site *run, long long x, const char *s, size_t n)
{
  unsigned char *bytes = (unsigned char *)&shared;
  for (size_t i = 0; i < sizeof shared; i++)
    bytes[i] = i * 7;
  shared.text = s;
  shared.self = &shared;
  shared.tiny = shared.second = n - 4;
  shared.left.l = -9;
  shared.right.u = shared.left.u ^ (n % 3 == 0 ? 0 : n % 3 == 1 ? 1 : ~(~0UL >> 1));
  notes = 0;
  note (run (x, s, n, &shared));
  for (size_t i = 0; i < sizeof shared; i++)
    note (bytes[i]);
  return notes;
}

static int
differs (long long x, const char *s, size_t n)
{
  for (size_t i = 0; sites[i]; i++)
    if (outcome (sites[i], x, s, n) != outcome (oracle_sites[i], x, s, n))
      return 1;
  return 0;
}

int
main (void)
{
  int wrong = 0;
  for (int x = -130; x < 260; x++)
    wrong |= differs (x, "", 0);
  for (int x = -4; x < 16; x++)
    for (size_t n = 0; n < 20; n++)
      wrong |= differs (x, "abcdeabcdeabcdeabcde", n);
  for (size_t i = 0; i < number_count; i++)
    for (unsigned long long step = -1; step != 2; step++)
      wrong |= differs (numbers[i] + step, "abcd", 2 + (i & 2));
  for (size_t i = 0; words[i]; i++)
    {
      static char text[48];
      size_t n = 0;
      for (; (text[n] = words[i][n]); n++)
        continue;
      wrong |= differs (i, text, n) | differs (i, text, n / 2);
      text[n] = 'a';
      text[n + 1] = 0;
      wrong |= differs (i, text, n + 1);
      text[n / 2] ^= 3;
      wrong |= differs (i, text, n);
    }
  return wrong;
}
