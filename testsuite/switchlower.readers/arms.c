/* Arms that differ in a field, or that fill a struct.  */
/* { dg-do compile } */
/* { dg-additional-options "-fopt-info-optimized=scratch/info -fdump-tree-switchlower" } */

#define FIELDS(X) X (0, c) X (1, a) X (2, h) X (3, d) X (4, b) X (5, g) X (6, e) X (7, f)
#define GET(n, field) case n: return r->field;
#define GET_CURRENT(n, field) case n: return current->field;
#define SET(n, field) case n: r->field = value; break;
#define WHERE(n, field) case n: return &r->field;
#define TALLY(n, field) case n: totals.field++; break;

struct record { long a, b, c, d, e, f, g, h; } totals;

long get (const struct record *r, int n) { switch (n) { FIELDS (GET) } return 0; }
void set (struct record *r, int n, long value) { switch (n) { FIELDS (SET) } }
long *where (struct record *r, int n) { switch (n) { FIELDS (WHERE) } return 0; }
void tally (int n) { switch (n) { FIELDS (TALLY) } }

struct record *current;
long get_current (int n) { switch (n) { FIELDS (GET_CURRENT) } return 0; }

struct colour { unsigned char r, g, b, a; };

struct colour
colour (int n)
{
  switch (n)
    {
    case 0: return (struct colour){ 4, 21, 9, 255 };
    case 1: return (struct colour){ 80, 3, 31, 255 };
    case 2: return (struct colour){ 6, 66, 19, 128 };
    case 3: return (struct colour){ 210, 5, 60, 255 };
    case 4: return (struct colour){ 17, 15, 1, 64 };
    case 5: return (struct colour){ 2, 130, 7, 255 };
    default: return (struct colour){ 0 };
    }
}

/* { dg-final { scan-file-times "arms that differ in a field share one access" 5 info { target x86_64 } } } */
/* { dg-final { scan-file "arms that fill a struct load it from a table" info { target x86_64 && gcc == 12 } } } */
/* { dg-final { lowered-as get {lookup !table} } } */
/* { dg-final { instructions get branch <= 1 { target x86_64 } } } */
/* { dg-final { instructions set branch <= 1 { target x86_64 } } } */
/* { dg-final { instructions where branch <= 1 { target x86_64 } } } */
/* { dg-final { instructions tally branch <= 1 { target x86_64 } } } */
/* { dg-final { instructions colour branch <= 1 { target x86_64 && gcc == 12 } } } */
