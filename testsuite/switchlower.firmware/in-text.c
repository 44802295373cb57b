/* Tables may go among the code, and the assembler says nothing of it.  */
/* { dg-do run } */
/* { dg-additional-options "-g -fcompare-debug" } */
/* { dg-plugin-options "table-section=.text" } */

#include "cases.h"

TUNED ("force=table") CODE_SWITCH (jumps, int, DENSE)
TUNED ("force=hash") CONSTANT_SWITCH (hashed, int, SPARSE)

int
main (void)
{
  return WRONG (jumps) | WRONG (hashed);
}
