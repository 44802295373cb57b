/* A scanner is known by what it does, however it is spelled.  */
/* { dg-do compile { target x86_64 } } */
/* { dg-additional-options "-fdump-tree-switchlower -Wall -Wextra -Werror" } */

#include <stddef.h>

const unsigned char *
by_switch (const unsigned char *p, const unsigned char *end)
{
  for (; p != end; p++)
    switch (*p)
      {
      case 0 ... 31:
      case '<':
      case '\\':
        return p;
      }
  return p;
}
/* { dg-final { scan-plan {skip: runs of \[\^\\x00-\\x1f<\\\\\]} by_switch } } */
/* { dg-final { scan-function {movdqu} by_switch } } */

/* A count may be too large, so only aligned vectors are read, even where GCC has
   turned it into a pointer.  */
const char *
by_count (const char *p, size_t most)
{
  for (; most > 0; most--, p++)
    if (*p == '/' || *p == '?')
      return p;
  return 0;
}
/* { dg-final { scan-function {pmovmskb} by_count } } */
/* { dg-final { scan-function-not {movdqu|movups} by_count } } */

/* Nor if the loop looks for NUL, since its end may be only a limit.  */
const char *
limited (const char *p, const char *limit)
{
  while (p < limit && *p != 0 && *p != '/')
    p++;
  return p;
}
/* { dg-final { lowered-as limited skip } } */
/* { dg-final { scan-function-not {movdqu|movups} limited } } */

static const unsigned char classes[256]
    = { [0] = 1, ['\n'] = 1, ['&'] = 2, ['a' ... 'z'] = 4 };

const unsigned char *
by_table (const unsigned char *p, int entities)
{
  const int mask = entities ? 3 : 1;
  while (!(classes[*p] & mask))
    p++;
  return p;
}
/* { dg-final { scan-plan {skip: runs of \[\^\\x00\\n&\]} by_table } } */

const char *
name (const char *p, const char *end)
{
  while (p < end
         && ((*p >= 'a' && *p <= 'z') || (*p >= 'A' && *p <= 'Z')
             || (*p >= '0' && *p <= '9') || *p == '_'))
    p++;
  return p;
}
/* { dg-final { scan-plan {skip: runs of \[0-9A-Z_a-z\]} name } } */

int
column (const char *p, char separator, const char **rest)
{
  int width = 0;
  for (; *p != separator && *p != '\n'; p++)
    width += 2;
  *rest = p;
  return width;
}
/* { dg-final { scan-plan {skip: runs of \[\^\\n\] up to 1 delimiter} column } } */

/* As Ragel writes it, with a way into the middle.  */
const char *
resumed (const char *p, const char *end, int state)
{
  if (state == 1)
    goto resume;
again:
  if (++p == end)
    return 0;
resume:
  if (*p != '*')
    goto again;
  return p;
}
/* { dg-final { scan-plan {skip: runs of \[\^\*\]} resumed } } */

struct input
{
  const char *cursor, *limit;
};
int refill (struct input *);

int
refilled (struct input *in)
{
  for (;;)
    {
      ++in->cursor;
      if (in->limit <= in->cursor && !refill (in))
        return 0;
      if (*in->cursor == '\n')
        return 1;
    }
}
/* { dg-final { scan-plan {skip: runs of \[\^\\n\]} refilled } } */

char *
copied (const char *p, const char *end, char *out)
{
  while (p < end && *p != '%')
    *out++ = *p++;
  return out;
}
/* { dg-final { scan-plan {skip: runs of \[\^%\], copied} copied } } */
/* { dg-final { instructions copied call == 0 } } */

struct parser
{
  unsigned position;
};

int
by_kept_index (struct parser *in, const char *text, size_t size)
{
  for (; in->position < size && text[in->position] != '\0'; in->position++)
    if (text[in->position] == '\n')
      return 1;
  return 0;
}
/* { dg-final { lowered-as by_kept_index skip } } */
