/* How many vectors a skip has shows whether it keeps a window of stops.  */
/* { dg-do compile { target x86_64 } } */

/* Four in the window, one near the end of the text, and one after that.  */
/* { dg-final { scan-assembler-times {pmovmskb} 6 } } */

unsigned
places (const char *p, const char *end)
{
  unsigned sum = 0;
  for (; p < end; p++)
    {
      while (p < end && *p != '\n' && *p != ';')
        p++;
      sum = sum * 33 + (end - p);
    }
  return sum;
}
