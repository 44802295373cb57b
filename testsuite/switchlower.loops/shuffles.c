/* With SSSE3 a set is looked up in a vector, where that takes fewer steps.  */
/* { dg-do compile { target x86_64 } } */
/* { dg-additional-options "-mssse3" } */

const char *
markup (const char *p)
{
  while (*p != '<' && *p != '&' && *p != '\n' && *p != '\0')
    p++;
  return p;
}
/* { dg-final { scan-function {pshufb} markup } } */
/* { dg-final { scan-function-not {psrlw} markup } } */

const char *
shell_word (const char *p)
{
  for (;; p++)
    switch (*p)
      {
      case '\0': case '\n': case '$': case '*': case ';': case '[': case '`': case '|':
        return p;
      }
}
/* { dg-final { scan-function {psrlw} shell_word } } */

const char *
line (const char *p)
{
  while (*p != '\n')
    p++;
  return p;
}
/* { dg-final { scan-function {pmovmskb} line } } */
/* { dg-final { scan-function-not {pshufb} line } } */
