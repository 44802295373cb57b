/* Tests that were inlined with options of their own are joined with no others.  */
/* { dg-do compile } */
/* { dg-additional-options "-fopt-info-optimized-missed=scratch/info" } */
/* { dg-plugin-options "force=two-keys,if-tree,strings" } */

#define APART __attribute__ ((switchlower ("off"), always_inline)) static inline int
#define ROW(name, p, q, r)                                                      \
  APART name (unsigned b)                                                       \
  {                                                                             \
    switch (b) { case 0: return p; case 1: return q; case 2: return r; }        \
    return -1;                                                                  \
  }

ROW (first, 13, 2, 7) ROW (second, 2, 19, 6) ROW (third, 8, 40, 31)

int
cell (unsigned a, unsigned b)
{
  switch (a) { case 0: return first (b); case 1: return second (b); case 2: return third (b); }
  return -1;
}

APART
rare_word (const char *s)
{
  return !__builtin_strcmp (s, "larch") ? 7 : !__builtin_strcmp (s, "rowan") ? 3 : 0;
}

int
word (const char *s)
{
  if (!__builtin_strcmp (s, "birch")) return 11;
  if (!__builtin_strcmp (s, "cedar")) return 5;
  return rare_word (s);
}

/* In GCC 16, rows that are turned off are not even read.  */
/* { dg-final { scan-file "two integers left as it is: an attribute" info { target gcc < 16 } } } */
/* { dg-final { scan-file "comparisons left as they are: an attribute that covers only some" info } } */
/* { dg-final { scan-file-not "two integers read as|literals lowered" info } } */
