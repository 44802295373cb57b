/* Arms that differ in a field, that agree, or that fill a struct.  */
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

struct part { const char *name; short width, height; double weight; };

#define PART(n, w, h) case n: return (struct part){ "part " #n, w, h, w + 0.5 };

struct part
part (int n)
{
  switch (n)
    {
      PART (0, 3, 9) PART (1, 18, 2) PART (2, 5, 5) PART (3, 1, 40) PART (4, 12, 7) PART (5, 6, 1)
    default: return (struct part){ 0 };
    }
}

struct value { int tag; union { long l; unsigned long u; void *p; char *s; }; };

#define MEMBERS(X) X (0, l) X (1, p) X (2, u) X (3, s)
#define EQUAL(n, member) case n: return a->member == b->member;
#define LESS(n, member) case n: return a->member < b->member;
#define COPY(n, member) case n: a->member = b->member; break;

int equal (struct value *a, struct value *b) { switch (a->tag) { MEMBERS (EQUAL) } return 2; }
void copy (struct value *a, struct value *b) { switch (b->tag) { MEMBERS (COPY) } }
/* Here the sign matters.  */
int less (struct value *a, struct value *b) { switch (a->tag) { MEMBERS (LESS) } return 2; }

/* { dg-final { scan-file-times "arms that differ in a field share one access" 5 info { target x86_64 } } } */
/* { dg-final { scan-file-times "arms that fill a struct load it from a table" 2 info { target x86_64 } } } */
/* { dg-final { scan-file "arms that do the same to the same bytes share one copy" info { target x86_64 } } } */
/* { dg-final { instructions equal branch <= 1 { target x86_64 } } } */
/* { dg-final { instructions copy branch <= 1 { target x86_64 } } } */
/* { dg-final { instructions less branch >= 2 { target x86_64 } } } */
/* { dg-final { instructions part branch <= 1 { target x86_64 } } } */
/* { dg-final { lowered-as get {lookup !table} } } */
/* { dg-final { instructions get branch <= 1 { target x86_64 } } } */
/* { dg-final { instructions set branch <= 1 { target x86_64 } } } */
/* { dg-final { instructions where branch <= 1 { target x86_64 } } } */
/* { dg-final { instructions tally branch <= 1 { target x86_64 } } } */
/* { dg-final { instructions colour branch <= 1 { target x86_64 } } } */
/* { dg-final { instructions colour load == 1 { target x86_64 } } } */
