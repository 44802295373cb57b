/* A table with a section of its own is read when the program runs.  */
/* { dg-do compile } */

__attribute__ ((section (".calibration"))) const struct { int id, gain; } rows[] = {
  { 443, 4 }, { 22, 21 }, { 8080, 52 }, { 25, 85 }, { 53, 8 }, { 110, 11 },
  { 993, 17 }, { 5432, 70 }, { 3306, 14 }, { 123, 48 }, { 389, 76 }, { 0, 0 }
};

int
gain_of (int id)
{
  for (int i = 0; rows[i].id; i++)
    if (rows[i].id == id)
      return rows[i].gain;
  return -1;
}

/* { dg-final { scan-assembler {(lea|mov|set|or)[^\n]*rows} } } */
