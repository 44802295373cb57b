/* A result that two small keys choose.  */
/* { dg-do compile } */
/* { dg-additional-options "-fopt-info-optimized=scratch/info" } */

#define ROW(b, p, q, r, s) \
  switch (b) { case 0: return p; case 1: return q; case 2: return r; case 3: return s; } \
  return -1;
#define ROWS(a, b) \
  switch (a) \
    { \
    case 0: ROW (b, 13, 2, 7, 40) \
    case 1: ROW (b, 2, 19, 6, 5) \
    case 2: ROW (b, 8, 8, 31, 1) \
    case 3: ROW (b, 4, 27, 2, 16) \
    } \
  return -1;

struct operand { long value; unsigned char kind, flags; };

int arguments (int a, int b) { ROWS (a, b) }

/* Each row loads the second key, which other values of the first must not.  */
int members (struct operand *a, struct operand *b) { ROWS (a->kind, b->kind) }

int
ladder (int a, int b)
{
  if (a == 5)
    return b == 1 ? 14 : b == 2 ? 3 : b == 3 ? 22 : 0;
  if (a == 6)
    return b == 1 ? 6 : b == 3 ? 17 : b == 4 ? 9 : 0;
  if (a == 7)
    return b == 2 ? 31 : b == 3 ? 2 : b == 4 ? 11 : 0;
  return 0;
}

/* A volatile key is read where the source reads it.  */
int device (int a, volatile int *b) { ROWS (a, *b) }

/* The next state would have to wait for a lookup.  */
static inline __attribute__ ((always_inline)) int
next (int state, int input)
{
  ROWS (state, input)
}

int
machine (const unsigned char *p, int n)
{
  int state = 0;
  while (n--)
    state = next (state & 3, *p++);
  return state;
}

/* { dg-final { scan-file-times "by two integers read as a switch" 3 info { target x86_64 } } } */
/* { dg-final { instructions arguments branch <= 1 { target x86_64 } } } */
/* { dg-final { instructions members branch <= 1 { target x86_64 } } } */
/* { dg-final { instructions ladder branch <= 1 { target x86_64 } } } */
/* { dg-final { instructions device branch >= 3 { target x86_64 } } } */
