/* A table of pointers to rows, which needs relocations in a PIE.  */
/* { dg-do compile { target x86_64 } } */
/* { dg-additional-options "-fPIE -fopt-info-optimized=scratch/info" } */

#include "rows.h"

#define OWN_ROW(number, value) static const struct port port_##value = { number, value };
#define POINTER(number, value) &port_##value,

struct port { int number, value; };
PORTS (OWN_ROW)
static const struct port *const ports[] = { PORTS (POINTER) 0 };

int
find (int number)
{
  for (const struct port *const *row = ports; *row; row++)
    if ((*row)->number == number)
      return (*row)->value;
  return -1;
}

/* { dg-final { scan-file "search of a constant table read as a switch" info } } */
/* { dg-final { instructions find branch <= 1 } } */
/* { dg-final { scan-assembler-not {\.data\.rel} } } */
