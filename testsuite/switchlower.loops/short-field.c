/* Near its bound, a copy takes a second loop that does not skip.  */
/* { dg-do compile { target x86_64 } } */

/* { dg-final { scan-assembler {pmovmskb} } } */
/* { dg-final { scan-assembler-times {cmpb\t\$37, } 2 } } */

char *
without_marks (char *out, const char *text, int size)
{
  for (int i = 0; i < size; i++)
    if (text[i] != '%')
      *out++ = text[i];
  return out;
}
