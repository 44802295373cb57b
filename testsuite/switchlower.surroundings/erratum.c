/* An empty asm between two instructions would hide the pair from GCC's
   workarounds.  */
/* { dg-do compile { target sparc } } */
/* { dg-option-sets "-O2 -fPIC -mcpu=leon3 -mfix-ut699" "-O2 -fPIC -mcpu=leon3 -mfix-ut700" "-O2 -fPIC -mcpu=leon3 -mfix-gr712rc" "-O2 -fPIC -mcpu=leon -mfix-at697f" } */
/* { dg-additional-options "-fdump-tree-optimized" } */

#include "cases.h"

#define NAME(key, arm) case key: name = "arm " #arm; break;

void use (const char *, int, int);

void
report (unsigned x, const int *fields)
{
  const char *name;
  switch (x) { DENSE (NAME, ) default: __builtin_unreachable (); }
  use (name, fields[0], fields[1]);
  use (0, 0, 0);
}

/* { dg-final { scan-tree-dump-not "__asm__" optimized } } */
