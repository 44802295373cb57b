/* A bound that is already behind the cursor is not a long way off.  */
/* { dg-do run } */

int sizes_of_seven;

__attribute__ ((noipa)) long
copy_some (char *out, const char *text, long size)
{
  long i = 0;
  if (size == 7)
    sizes_of_seven++;
  do
    {
      if (text[i] == '%')
        break;
      out[i] = text[i];
    }
  while (++i < size);
  return i;
}

int
main (void)
{
  static const char text[64] __attribute__ ((aligned (16))) = "abcdefghij%";
  char out[64] = "";
  return copy_some (out, text, -5) != 1 || out[1] != '\0'
         || copy_some (out, text, 4) != 4 || out[4] != '\0'
         || copy_some (out, text, 40) != 10;
}
