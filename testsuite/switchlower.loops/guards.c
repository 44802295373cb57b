/* Stops that come in rows go to the source's loop with no wait for a vector, and
   stops that the source treats alike share one branch.  */
/* { dg-do compile { target x86_64 } } */
/* { dg-additional-options "-fdump-tree-switchlower" } */

const unsigned char *
ascii (const unsigned char *p)
{
  while (*p != '\0' && *p < 0x80)
    p++;
  return p;
}
/* { dg-final { scan-plan {leave to the loop if x < 0} ascii } } */

const char *
comment (const char *p, const char *end)
{
  while (p != end && (p[0] != '*' || p[1] != '/'))
    p++;
  return p;
}
/* { dg-final { scan-plan {leave to the loop if x == 42} comment } } */

const char *
field (const char *p, const char *end)
{
  while (p < end && *p != '%' && *p != '\n')
    p++;
  return p;
}
/* { dg-final { scan-plan-not {leave to the loop} field } } */
/* { dg-final { scan-function-not {cmpb\t\$(37|10), [^\n]*\n\tj} field } } */
/* { dg-final { scan-function {movdqu\t16\(} field } } */
