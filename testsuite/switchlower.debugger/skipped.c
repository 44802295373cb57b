/* A scanner loop that skips, and the lines around it.  */

volatile long seen;

__attribute__ ((noipa)) const char *
end_of_line (const char *start)
{
  const char *p = start;
  while (*p != '\n' && *p != '\0')
    p++;
  seen = p - start; /* AFTER THE LOOP */
  return p;
}

int
main (void)
{
  const char *p = "a line that is longer than one vector\n\nshort\n";
  while (*p != '\0')
    p = end_of_line (p) + 1;
  return 0;
}
