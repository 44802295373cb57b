/* A state machine skips in each state in which bytes only step on.  */
/* { dg-do compile { target x86_64 } } */
/* { dg-additional-options "-fdump-tree-switchlower-optimized-missed" } */

/* { dg-final { scan-assembler {pmovmskb} } } */

void take (const char *, long);
int next_state (void);

int
comments (const char *p, const char *end, int state)
{
  for (; p < end; p++)
    {
      const char c = *p;
      switch (state)
        {
        case 0:
          if (c == '#' || c == '%')
            take (p, 0), state = c & 3;
          break;
        case 1:
          if (c == '\n')
            take (p, 1), state = next_state ();
          break;
        case 2:
          take (p, 2), state = next_state ();
          break;
        case 3:
          if (c == '@')
            take (p, 3), state = next_state ();
          break;
        default:
          return -1;
        }
    }
  return state;
}
/* { dg-final { scan-plan {runs of \[\^#%\], in one state} comments } } */
/* { dg-final { scan-plan {runs of \[\^\\n\], in one state} comments } } */

struct field
{
  char *text;
  unsigned long room;
  unsigned char options;
};

int grow (struct field *);

/* The copy could overwrite the members, and the option changes only a bound.  */
int
fields (const char *text, unsigned long size, struct field *f, int quoted)
{
  unsigned long used = 0;
  for (unsigned long i = 0; i < size; i++)
    {
      if (used == (f->options & 8 ? f->room - 1 : f->room) && grow (f))
        return -1;
      const char c = text[i];
      if (c == '\'')
        quoted = !quoted;
      else if (quoted)
        f->text[used++] = c;
      else if (c == ';')
        take (f->text, used), used = 0;
    }
  return quoted;
}
/* { dg-final { scan-plan {runs of \[\^'\], copied, in one state} fields } } */
