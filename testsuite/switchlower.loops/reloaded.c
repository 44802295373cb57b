/* A cursor that each round loads from memory need not be where the first byte was
   read.  The flags keep GCC from moving it into a register.  */
/* { dg-do run } */
/* { dg-additional-options "-fno-tree-pre -fno-tree-loop-im -fno-tree-ch -fdump-tree-switchlower" } */

struct input
{
  const char *cursor;
};

__attribute__ ((noipa)) const char *
end_of_line (struct input *in, const char *first)
{
  for (const char *p = first;; p = ++in->cursor)
    if (*p == '\n')
      return p;
}
/* { dg-final { lowered-as end_of_line skip { target x86_64 } } } */

int
main (void)
{
  static const char text[] = "first line\nthe second, which is longer than a vector\n";
  const char *last = text + sizeof text - 2;
  struct input same = { text }, ahead = { text + 12 };
  return end_of_line (&same, text) != text + 10 || same.cursor != text + 10
         || end_of_line (&ahead, text) != last || ahead.cursor != last;
}
