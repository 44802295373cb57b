/* After a skip, one lookup finds that the byte is a stop.  A range check would
   be mispredicted, since stops lie on both sides of it.  */
/* { dg-do compile { target x86_64 } } */
/* { dg-additional-options "-fdump-tree-switchlower" } */

/* { dg-final { scan-assembler {cmpb\t\$0, } } } */
/* { dg-final { scan-assembler-not {\tbt} } } */

const char *
word (const char *p, const char *end)
{
  for (; p < end; p++)
    switch (*p)
      {
      case '\n':
      case '(':
      case ';':
      case '[':
      case '|':
      case '~':
        return p;
      }
  return p;
}
/* { dg-final { scan-plan {lowered as skip} word } } */
