/* A state that grows its buffer and tries its byte again goes on with the new
   buffer.  */
/* { dg-do run } */

struct buffer
{
  unsigned long room;
};

static char small[64], large[64];

__attribute__ ((noipa)) char *
grow (struct buffer *b, const char *old, unsigned long used)
{
  for (unsigned long i = 0; i < used; i++)
    large[i] = old[i];
  b->room = sizeof large;
  return large;
}

__attribute__ ((noipa)) int
next_state (int state, int c)
{
  return state + (c == '"');
}

__attribute__ ((noipa)) char *
unquote (const char *p, const char *end, struct buffer *b, char *out, int state)
{
  for (unsigned long used = 0; p < end; p++)
    {
      const char c = *p;
    again:
      switch (state)
        {
        case 0: state = next_state (0, c); break;
        case 2: state = next_state (2, c); break;
        case 3: state = next_state (3, c); goto again;
        case 4: return 0;
        case 1:
          if (c == '"')
            state = next_state (1, c);
          else if (__builtin_expect (used >= b->room, 0))
            {
              out = grow (b, out, used);
              goto again;
            }
          else
            out[used++] = c;
        }
    }
  return out;
}

int
main (void)
{
  static const char text[] = "\"a line that is too long for the small buffer\"";
  struct buffer b = { 4 };
  return unquote (text, text + sizeof text - 1, &b, small, 0) != large
         || small[4] != 0 || large[43] != 'r';
}
