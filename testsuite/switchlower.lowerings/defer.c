/* A switch is left to GCC unless a plan gains something.  */
/* { dg-do run { target x86_64 } } */
/* { dg-option-sets "-O2" "-Os" } */
/* { dg-additional-options "-fopt-info-missed=scratch/info" } */

#include "cases.h"

#define THREE(ONE, SPAN) ONE (5, 0) ONE (900, 1) ONE (-31000, 2)
#define MARK_ONE(key, arm) case key: MARK (arm); break;

CODE_SWITCH (no_gain, int, THREE)
TUNED ("disable=defer") CODE_SWITCH (opted_out, int, THREE)
TUNED ("force=chain") CODE_SWITCH (forced, int, THREE)
TUNED ("force=strings", "disable=hash") CODE_SWITCH (unrelated, int, THREE)

/* GCC would not keep to these options.  */
TUNED ("disable=table") CODE_SWITCH (no_table, int, THREE)
TUNED ("density=2") CODE_SWITCH (own_density, int, THREE)

int
main (void)
{
  return WRONG (no_gain) | WRONG (opted_out) | WRONG (forced)
         | WRONG (unrelated) | WRONG (no_table) | WRONG (own_density);
}

/* GCC's pass would lower the plugin's table anew.  */
void
beside_table (int x, int y)
{
  switch (x) { THREE (MARK_ONE, ) }
  MARK (99);
  switch (y) { DENSE (MARK_ONE, ) TEN (MARK_ONE, 30, 1, 3) }
}

/* { dg-final { scan-file "defer.c:11:.*no plan is clearly better" info } } */
/* { dg-final { scan-file "defer.c:14:.*no plan is clearly better" info } } */
/* { dg-final { lowered-as opted_out chain } } */
/* { dg-final { lowered-as forced chain } } */
/* { dg-final { lowered-as no_table chain } } */
/* { dg-final { lowered-as own_density chain } } */
/* { dg-final { lowered-as beside_table {chain table} } } */
