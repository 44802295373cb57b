/* What was read of the subject before it changed says nothing about it now.  */
/* { dg-do run } */
/* { dg-plugin-options "force=strings" } */

#define strcmp __builtin_strcmp

__attribute__ ((noipa)) void
change (char *s, char first)
{
  s[0] = first;
}

__attribute__ ((noipa)) int
kind (char *s, char first)
{
  const char was = s[0];
  const int was_cedar = strcmp (s, "cedar");
  change (s, first);
  if (!strcmp (s, "birch")) return 1;
  if (was == 'x') return 2;
  if (!strcmp (s, "larch")) return 3;
  if (!strcmp (s, "alder")) return 4;
  if (was_cedar == 0) return 5;
  if (!strcmp (s, "maple")) return 6;
  return 0;
}

int
main (void)
{
  char a[] = "xarch", b[] = "larch", c[] = "cedar", d[] = "redar";
  return kind (a, 'l') != 2 || kind (b, 'x') != 0 || kind (c, 'r') != 5 || kind (d, 'c') != 0;
}
