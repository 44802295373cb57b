/* A loop that skips unless something forbids it.  */
/* { dg-do run } */
/* { dg-additional-options "-DMAIN" } */

#ifndef PREFIX
#define PREFIX
#endif

PREFIX const char *
end_of_line (const char *p)
{
  while (*p != '\n' && *p != '\0')
    p++;
  return p;
}

#ifdef MAIN
int
main (void)
{
  static char text[] = "a\nb\nc\nd\ne\nf\ng\nh\n";
  const char *(*volatile find) (const char *) = end_of_line;
  for (int i = 0; i < 10000; i++)
    if (find (text + i % 16) != text + (i % 16 | 1))
      return 1;
  return 0;
}
#endif
