/* A switch that would be left to GCC is ours if the options ask for what GCC would
   not do.  A plan that GCC has nothing like is never given up for GCC's.  */
/* { dg-do compile } */
/* { dg-option-sets "-Os" } */
/* { dg-additional-options "-fopt-info-optimized=scratch/info" } */

int next (int);

__attribute__ ((switchlower ("branches-only"))) int
machine (const char *p)
{
  for (int state = 0; *p; p++)
    switch (state)
      {
      case 0: state = next (1) ? 1 : 4; break;
      case 1: state = next (*p) + 2; break;
      case 2: next (7); state = 3; break;
      case 3: state = next (9) ^ *p; break;
      case 4: next (p[1]); state = 5; break;
      case 5: state = next (p[2]); break;
      case 6: state = next (3) * 3; break;
      case 7: return 2;
      case 8: state = next (state + p[3]) - 1; break;
      }
  return 0;
}

#define OWN(n) case n: return n;

int
own_key (unsigned x)
{
  switch (x) { OWN (748) OWN (50290) OWN (67174) OWN (16940) OWN (67984) OWN (26933) OWN (55848) }
  return -1;
}

/* { dg-final { scan-function-not {jmp\s+\*|jmp\s+%[gol][0-6]} machine } } */
/* { dg-final { scan-file "wishes.c:13:.* switch lowered" info } } */
/* { dg-final { scan-file "lowered as .*identity" info { target x86_64 } } } */
