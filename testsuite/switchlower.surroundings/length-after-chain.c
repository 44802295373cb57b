/* A chain teaches GCC's later passes nothing false about its subject.  */
/* { dg-do run { target hosted } } */
/* { dg-option-sets "-O2" "-O3 -fPIE" "-Os -fplugin-arg-switchlower-force=strings" } */

#include <string.h>

#define COLOUR(s)                                                              \
  (!strcmp (s, "red") ? 4 : !strcmp (s, "rose") ? 9 : !strcmp (s, "green") ? 2 \
   : !strcmp (s, "grey") ? 7 : !strcmp (s, "greige") ? 5 : 0)
#define PLACE(s)                                                               \
  (!strcmp (s, "north-by-north-west") ? 3 : !strcmp (s, "north-by-east") ? 8   \
   : !strcmp (s, "north") ? 6 : !strcmp (s, "north-east") ? 1 : 0)

int colour;

__attribute__ ((noipa)) size_t
length (const char *text)
{
  char copy[40];
  memcpy (copy, text, sizeof copy);
  colour = COLOUR (copy);
  return strlen (copy);
}

__attribute__ ((noipa)) int
second_chain (const char *text)
{
  char copy[40];
  memcpy (copy, text, sizeof copy);
  colour = COLOUR (copy);
  return PLACE (copy);
}

char text[40] = "north-by-north-west";

int
main (void)
{
  return length (text) != 19 || second_chain (text) != 3 || colour != 0;
}
