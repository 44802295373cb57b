/* Two reads of one place differ if a store between them hits it.  */
/* { dg-do run } */

__attribute__ ((noipa)) long
sum_of_moves (const char *p, long n, long *seen, long *pos, long *prev)
{
  long moved = 0;
  for (long i = 0; i < n && p[i] != '\n'; i++)
    {
      long before = *seen;
      *pos = i + 1;
      moved += *seen - before;
      *prev = i;
    }
  return moved;
}

int
main (void)
{
  static char text[64];
  long position = 0, previous = 0;
  __builtin_memset (text, 'a', 40);
  text[40] = '\n';
  return sum_of_moves (text, 64, &position, &position, &previous) != 40;
}
