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

/* The last range is no rarer than the others.  */
int
ranges (unsigned x)
{
  if (x < 37)
    return x < 9 ? 14 : x < 22 ? 3 : 80;
  return x < 70 ? 41 : x < 95 ? 6 : 500;
}

/* GCC 12 makes a mask of the letters and a bit test of the rest.  */
int
in_name (const unsigned char *p)
{
  return (*p >= '0' && *p <= '9') || (*p >= 'A' && *p <= 'Z')
         || (*p >= 'a' && *p <= 'z') || *p == '_' || *p == '-';
}

/* { dg-final { scan-file-times "tests on one integer read as a switch" 4 info { target x86_64 && gcc == 12 } } } */
/* { dg-final { scan-file-times "tests on one integer read as a switch" 3 info { target x86_64 && gcc == 16 } } } */
/* { dg-final { instructions ranges branch == 0 { target x86_64 } } } */
/* { dg-final { instructions in_name branch == 0 { target x86_64 } } } */
/* { dg-final { lowered-as nested {lookup} } } */
/* { dg-final { instructions nested branch == 0 { target x86_64 } } } */
/* { dg-final { instructions default_goes_on branch <= 1 { target x86_64 } } } */
