/* A huge switch is met before GCC has lowered _BitInt, and its index may be wider
   than any key.  */
/* { dg-do run { target bitint } } */
/* { dg-option-sets "-O2 -DBITS=200" "-O2 -DBITS=100" "-O0 -DBITS=200" } */

typedef unsigned _BitInt (BITS) wide;

#define ONE(n) case 7 * (n) + (n) % 4: return (n) * (n) % 991 + 1;
#define TEN(n) ONE (n##0) ONE (n##1) ONE (n##2) ONE (n##3) ONE (n##4) \
  ONE (n##5) ONE (n##6) ONE (n##7) ONE (n##8) ONE (n##9)
#define HUNDRED(n) TEN (n##0) TEN (n##1) TEN (n##2) TEN (n##3) TEN (n##4) \
  TEN (n##5) TEN (n##6) TEN (n##7) TEN (n##8) TEN (n##9)

__attribute__ ((noipa)) int
pick (wide x)
{
  switch (x)
    {
      HUNDRED (1) HUNDRED (2) HUNDRED (3) HUNDRED (4) HUNDRED (5) HUNDRED (6)
      HUNDRED (7) HUNDRED (8) HUNDRED (9) HUNDRED (10) HUNDRED (11)
    }
  return 0;
}

int
main (void)
{
  return pick (700) != 100 * 100 % 991 + 1 || pick (((wide) 1 << (BITS - 1)) + 700);
}
