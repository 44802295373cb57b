/* A search that tests a row's size after its bytes makes a call for each row,
   and so is worth lowering though few rows have any one size.  */
/* { dg-do compile { target x86_64 && hosted } } */
/* { dg-additional-options "-fopt-info-optimized=scratch/info" } */

#include <string.h>

static const char *const headers[] = {
  "te", "age", "host", "range", "accept", "referer", "location", "connection",
  "content-type", "content-length", "if-modified-since", "access-control-allow-origin"
};

int
header (const char *name, size_t size)
{
  for (int i = 0; i < 12; i++)
    if (!strncmp (name, headers[i], size) && !headers[i][size])
      return i;
  return -1;
}

/* { dg-final { scan-file "search of 12 string literals lowered" info } } */
