/* A variable that is set, and later read, under tests of one key draws no warning.
   One that may really be unset still does.  */
/* { dg-do compile } */
/* { dg-option-sets "-O2" } */
/* { dg-additional-options "-Wall" } */

int get (void);
void use (int);

/* Too much work for jump threading to part the paths.  */
#define FOUR use (0); use (1); use (2); use (3);
#define WORK FOUR FOUR FOUR FOUR use (4);
#define OWN(n) case n: r = n; break;
#define SPARSE OWN (101) OWN (202) OWN (205) OWN (307) OWN (308) OWN (410) OWN (418)
#define ROW(p, q, s) \
  switch (b) { case 0: r = p; break; case 1: r = q; break; case 2: r = s; break; } break;
#define ROWS(first) \
  case first: ROW (13, 2, 7) case first + 1: ROW (2, 19, 6) case first + 2: ROW (8, 40, 31)

void
set_by_the_switch (unsigned a)
{
  int r;
  switch (a) { SPARSE }
  WORK
  if (a == 202)
    use (r);
}

int
set_for_the_rows (int a)
{
  unsigned b;
  int r = -1;
  if (a >= 10)
    b = get ();
  WORK
  switch (a) { ROWS (10) }
  return r;
}

void
set_in_the_cells (unsigned a, unsigned b)
{
  int r;
  switch (a) { ROWS (0) }
  WORK
  if (a == 1 && b == 2)
    use (r);
}

void
set_by_a_scanner (const char *p, const char *end, int n)
{
  int r;
  char c = 1;
  for (; p < end; p++)
    {
      c = *p;
      if (c == '\n' || c == '~')
        {
          r = get ();
          break;
        }
      if (c == 0)
        break;
    }
  for (int i = 0; i < n; i++)
    use (i);
  if (c == '\n' || c == '~')
    use (r);
}

void
really_unset (unsigned a)
{
  int r; /* { dg-warning "was declared here" } */
  switch (a) { SPARSE }
  WORK
  use (r); /* { dg-warning "may be used uninitialized" } */
}
