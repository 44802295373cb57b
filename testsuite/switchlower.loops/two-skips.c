/* Two skips that need the same constants each load their own.  GCC 16 would
   otherwise make them on the way to both, which every opcode takes.  */
/* { dg-do compile { target x86_64 } } */
/* { dg-additional-options "-fopt-info-optimized=scratch/info" } */

#define SKIP while (*p && *p != ';' && *p != '#' && *p != '\n') p++
void use (int);

const char *
run (const unsigned char *code, const char *p)
{
  switch (*code)
    {
    case 0: use (3); SKIP; use (1); break;
    case 1: use (8); break;
    case 2: use (5); SKIP; use (2); break;
    case 3: use (*p); break;
    }
  return p;
}

/* { dg-final { scan-file-times "lowered as skip" 2 info } } */
/* { dg-final { scan-assembler-not "pshufd|broadcast" } } */
