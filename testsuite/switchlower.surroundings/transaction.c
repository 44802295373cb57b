/* A transaction may hold no asm, which a table of addresses or a loop's spare slot
   would otherwise use.  */
/* { dg-do compile { target x86_64 } } */
/* { dg-option-sets "-O2 -fgnu-tm -fPIE" } */

#include "cases.h"

#define NAME(key, arm) case key: name = "arm " #arm; break;
#define ADD(key, arm) case key: sum += RESULT (arm); break;

const char *name;
int sum;

void
update (int x, const int *keys)
{
  __transaction_atomic
  {
    sum++;
    switch (x) { DENSE (NAME, ) default: name = "other"; }
    for (int i = 0; i < x; i++)
      switch (keys[i]) { SPARSE (ADD, ) }
  }
}

/* { dg-final { scan-assembler "_ITM_commitTransaction" } } */
