/* An option that counts only for a byte which the text lacks may be unset.
   loops.exp runs this under Memcheck.  */
/* { dg-do compile } */

__attribute__ ((noipa)) int
next_state (int state, int c)
{
  return c == '#';
}

__attribute__ ((noipa)) int
scan (const char *p, const char *end, int state, const int *option)
{
  const int is_nested = *option;
  for (; p < end; p++)
    {
      const char c = *p;
      if (state != 1)
        state = next_state (state, c);
      else if (c == '\n')
        state = next_state (0, c);
      else if (c == ')' && is_nested)
        state = next_state (2, c);
    }
  return state;
}

int
main (void)
{
  static const char text[] = "#a comment with no bracket in it";
  return scan (text, text + sizeof text - 1, 0, __builtin_alloca (sizeof (int))) != 1;
}
