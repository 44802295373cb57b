/* A step to the next key stays a branch, wherever the cursor is kept: a predicted
   branch lets the next load start at once.  */
/* { dg-do compile { target x86_64 } } */

struct cursor { const unsigned char *next, *end; };

static inline int
size_of (unsigned char opcode)
{
  switch (opcode)
    {
    case 0x06: case 0x3e: return 2;
    case 0x21: case 0xc3: return 3;
    case 0xdd: return 4;
    case 0x9a: return 6;
    default: return 1;
    }
}

void
in_field (struct cursor *at, unsigned char *seen)
{
  for (; at->next < at->end; at->next += size_of (*at->next))
    seen[*at->next] = 1;
}

void for_caller (struct cursor *at) { at->next += size_of (*at->next); }

int by_position (const unsigned char *code, int i) { return i + size_of (code[i]); }

/* This one steps nothing.  */
int total (const unsigned char *code, int sum) { return sum + size_of (*code); }

/* { dg-final { lowered-as in_field !lookup } } */
/* { dg-final { lowered-as for_caller !lookup } } */
/* { dg-final { lowered-as by_position !lookup } } */
/* { dg-final { lowered-as total lookup } } */
/* { dg-final { scan-function-not "cmov|\tset|sbb" in_field } } */
