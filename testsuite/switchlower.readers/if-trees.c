/* Trees of tests on one integer.  */
/* { dg-do compile } */
/* { dg-additional-options "-fopt-info-optimized=scratch/info -fdump-tree-switchlower" } */

int
nested (unsigned char c)
{
  if (c < 'A')
    {
      if (c >= '0')
        return c <= '9' ? 7 : 2;
      return c == ' ' ? 12 : c < ' ' ? 30 : 2;
    }
  if (c <= 'Z')
    return 5;
  if (c >= 'a' && c <= 'z')
    return 9;
  return (c & 0xc0) == 0x80 ? 21 : 2;
}

int
default_goes_on (int x)
{
  switch (x)
    {
    case 1: return 14;
    case 2: return 3;
    case 4: return 77;
    case 7: return 31;
    }
  if (x > 7 && x < 12)
    return 8;
  if (x >= 12 && x < 20)
    return 50;
  return x > 19 && x < 25 ? 6 : 0;
}

/* { dg-final { scan-file-times "tests on one integer read as a switch" 2 info { target x86_64 } } } */
/* { dg-final { lowered-as nested {lookup} } } */
/* { dg-final { instructions nested branch == 0 { target x86_64 } } } */
/* { dg-final { instructions default_goes_on branch <= 1 { target x86_64 } } } */
