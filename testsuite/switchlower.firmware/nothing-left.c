/* No table stays behind, not even one that GCC would have made by itself.
   GCC 16 makes none at -O0 unless it is asked to.  */
/* { dg-do assemble } */
/* { dg-option-sets "-O0 -fjump-tables" -Og -O2 "-Os -fplugin-arg-switchlower-force=table" } */
/* { dg-additional-options "-fno-pic" } */
/* { dg-plugin-options "table-section=.tables" } */

#include "cases.h"

int
jumps (int x)
{
  switch (x) { DENSE (GOTO_ONE, GOTO_SPAN) default: return MISSED; }
  ALL_ARMS
}

int
loads (int x)
{
  switch (x)
    {
    case 0: return 1500;
    case 1: return 2200;
    case 2: return 900;
    case 3: return 4700;
    case 4: return 3300;
    case 5: return 680;
    default: return 0;
    }
}

/* { dg-final { section-bytes .tables >= 120 } } */
/* { dg-final { section-bytes .rodata == 0 } } */
/* { dg-final { scan-assembler-not {\.subsection} } } */
