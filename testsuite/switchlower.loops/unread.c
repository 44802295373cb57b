/* A loop that stops at its first byte never looks at what a later round would
   need, so that need not be initialised.  loops.exp runs this under Memcheck.  */
/* { dg-do run } */
/* { dg-additional-options "-Wno-uninitialized -Wno-maybe-uninitialized" } */

#define LOOP __attribute__ ((noipa)) long
#define STOPS(c) ((c) == '\n' || (c) == ';')

struct lexer
{
  long room, other_room;
  const char *end;
  char *out;
  const char **cursor;
  char delimiter;
};

LOOP
count (const char *p, const struct lexer *l)
{
  long i = 0, room = l->room;
  while (!STOPS (p[i]) && ++i < room)
    ;
  return i;
}

/* The first bound ends this one.  */
LOOP
second_count (const char *p, long room, const struct lexer *l)
{
  long i = 0, other = l->other_room;
  for (unsigned long j = 5; !STOPS (p[i]) && ++i < room && (j++ != other);)
    ;
  return i;
}

LOOP
end_pointer (const char *text, const struct lexer *l)
{
  const char *p = text, *end = l->end;
  while (!STOPS (*p) && ++p != end)
    ;
  return p - text;
}

LOOP
copy (const char *p, const struct lexer *l)
{
  long i = 0;
  for (char *out = l->out; !STOPS (p[i]); i++)
    out[i] = p[i];
  return i;
}

LOOP
stored_cursor (const char *text, const struct lexer *l)
{
  const char *p = text;
  for (const char **cursor = l->cursor; !STOPS (*p);)
    *cursor = ++p;
  return p - text;
}

LOOP
delimiter (const char *p, const struct lexer *l)
{
  long i = 0;
  for (char last = l->delimiter; !STOPS (p[i]) && p[i] != last;)
    i++;
  return i;
}

/* The size is known, but not what it is added to.  */
LOOP
other_base (const char *text, const struct lexer *l, long size)
{
  const char *p = text, *end = l->end + size;
  if (size <= 0)
    return 0;
  while (!STOPS (*p) && ++p < end)
    ;
  return p - text;
}

int
main (void)
{
  static const char text[64] __attribute__ ((aligned (16))) = "\nab;";
  const struct lexer *l = __builtin_alloca (sizeof *l);
  return count (text, l) != 0 || second_count (text + 1, 1, l) != 1
         || end_pointer (text, l) != 0 || copy (text, l) != 0
         || stored_cursor (text, l) != 0 || delimiter (text, l) != 0
         || other_base (text, l, 5) != 0;
}
