/* What random sites seldom hit.  */
/* { dg-do run } */
/* { dg-additional-options "-fno-tree-vectorize -fplugin-arg-switchlower-force=two-keys,identity" } */

#define APART __attribute__ ((noipa))
#define CHECK(condition) if (!(condition)) __builtin_abort ()

#define ROW(p, q, r, s) \
  switch (b) { case -3: return p; case -2: return q; case -1: return r; case 0: return s; } \
  break;

/* Wide keys below zero, whose low halves alone would mislead.  */
APART int
negative (long long a, long long b)
{
  switch (a)
    {
    case -2: ROW (13, 2, 7, 40)
    case -1: ROW (3, 19, 6, 5)
    case 0: ROW (8, 9, 31, 1)
    }
  return -1;
}

#define OWN(n) case n: return n;

/* Only the first key of the range is its own result.  */
APART int
with_a_range (unsigned x)
{
  switch (x)
    {
      OWN (101) OWN (202) OWN (205) OWN (307) OWN (410) OWN (418) OWN (451) OWN (502)
      OWN (611) OWN (723) OWN (808) OWN (977)
    case 310 ... 311: return 310;
    }
  return 0;
}

struct bytes { unsigned char a, b, c, d, e; };

#define ARMS(X) X (0, 7) X (1, 30) X (2, 11) X (3, 52)
#define AROUND_GAP(n, v) \
  case n: p->a = v; p->c = v + 1; p->d = v + 2; p->e = v + 3; break;
#define AROUND_READ(n, v) \
  case n: p->a = v; seen = *watched; p->b = v + 1; p->c = v + 2; p->d = v + 3; break;

APART void
around_gap (struct bytes *p, int n)
{
  switch (n) { ARMS (AROUND_GAP) }
}

APART int
around_read (struct bytes *p, int n, const unsigned char *watched)
{
  int seen = 0;
  switch (n) { ARMS (AROUND_READ) }
  return seen;
}

int
main (void)
{
  CHECK (negative (-2, -3) == 13 && negative (-1, -1) == 6 && negative (0, 0) == 1);
  CHECK (negative (-1, -4) == -1 && negative (-1, 1) == -1 && negative (1, 0) == -1);
  CHECK (negative (-1, 0xffffffff) == -1 && negative (0xffffffff, -1) == -1);

  CHECK (with_a_range (310) == 310 && with_a_range (311) == 310);
  CHECK (with_a_range (418) == 418 && with_a_range (312) == 0);

  struct bytes x = { 1, 2, 3, 4, 5 };
  around_gap (&x, 1);
  CHECK (x.a == 30 && x.b == 2 && x.c == 31 && x.d == 32 && x.e == 33);
  CHECK (around_read (&x, 2, &x.b) == 2);
  CHECK (x.a == 11 && x.b == 12 && x.c == 13 && x.d == 14 && x.e == 33);
  return 0;
}
