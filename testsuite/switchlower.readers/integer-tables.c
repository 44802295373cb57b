/* Searches of a constant table for an integer.  */
/* { dg-do compile } */
/* { dg-option-sets "-O2 -fno-pic" "-O2 -fPIC" } */
/* { dg-additional-options "-fopt-info-optimized=scratch/info -fdump-tree-switchlower" } */

#include "rows.h"

struct port { int number, value; };
static const struct port ports[] = { PORTS (ROW) { 0, 0 } };
static const struct { unsigned char low, high, kind; } classes[]
    = { { 'a', 'z', 3 }, { '0', '9', 7 }, { 'A', 'Z', 1 }, { ' ', ' ', 9 },
        { '(', '/', 4 }, { 128, 191, 2 }, { 192, 244, 8 }, { 9, 13, 9 } };

int
counted (int number)
{
  for (size_t i = 0; i < COUNT (ports); i++)
    if (ports[i].number == number)
      return ports[i].value;
  return -1;
}

const struct port *
to_a_null_row (int number)
{
  for (const struct port *row = ports; row->number; row++)
    if (row->number == number)
      return row;
  return 0;
}

int
by_ranges (unsigned char c)
{
  for (size_t i = 0; i < COUNT (classes); i++)
    if (c >= classes[i].low && c <= classes[i].high)
      return classes[i].kind;
  return 0;
}

/* { dg-final { scan-file-times "search of a constant table read as a switch" 3 info } } */
/* { dg-final { lowered-as counted {hash lookup} { target x86_64 } } } */
/* { dg-final { lowered-as to_a_null_row {hash lookup} { target x86_64 } } } */
/* { dg-final { lowered-as by_ranges {lookup} { target x86_64 } } } */
/* { dg-final { scan-function-not {ports} counted } } */
