/* Subjects of every size and alignment, each at the very end of a heap block that
   is otherwise not initialised.  */

#include <stdlib.h>
#include <string.h>

#define TEXT "tea-and-biscuits-at-half-past-four-sharp-with-scones-and-a-little-jam"
#define SHORT_WORDS(X) X ("a", 5) X ("tea", 9) X ("teapot", 2) X ("teapots", 1) X ("teaspoonful", 7)
#define WORDS(X) SHORT_WORDS (X) X ("tea-and-biscuits", 4)
#define LONG_WORDS(X) WORDS (X) X ("tea-and-biscuits-at-half-past-four", 8)
#define BY_STRCMP(text, value) if (!strcmp (s, text)) return value;
#define BY_TEXT(text, value) if (n == sizeof text - 1 && !strncmp (s, text, n)) return value;

#define CHAIN __attribute__ ((noipa, switchlower ("force=strings"))) int
CHAIN tiny (const char *s) { BY_STRCMP ("teat", 1) BY_STRCMP ("teal", 6) BY_STRCMP ("team", 3) return 0; }
CHAIN few (const char *s) { SHORT_WORDS (BY_STRCMP) return 0; }
CHAIN brief (const char *s) { WORDS (BY_STRCMP) return 0; }
CHAIN lengthy (const char *s) { LONG_WORDS (BY_STRCMP) return 0; }
CHAIN counted (const char *s, size_t n) { LONG_WORDS (BY_TEXT) return 0; }
CHAIN longest (const char *s) { LONG_WORDS (BY_STRCMP) BY_STRCMP (TEXT, 3) return 0; }
CHAIN counted_far (const char *s, size_t n) { LONG_WORDS (BY_TEXT) BY_TEXT (TEXT, 3) return 0; }

int
main (void)
{
  const char text[] = TEXT "-on-top";
  for (size_t size = 0; size < sizeof text; size++)
    for (size_t skew = 0; skew < 16; skew++)
      for (size_t spare = 0; spare < 20; spare += 19)
        {
          char *block = malloc (skew + size + 1 + spare), *s = block + skew;
          memcpy (s, text, size);
          const int expected = size == 3 ? 9 : size == 16 ? 4 : size == 34 ? 8 : 0;
          const int or_text = size == sizeof TEXT - 1 ? 3 : expected;
          /* With a length, it needs no terminator.  */
          if (counted (s, size) != expected || counted_far (s, size) != or_text)
            return 1;
          s[size] = 0;
          if (tiny (s) != 0 || few (s) != (size < 16 ? expected : 0)
              || brief (s) != (size < 34 ? expected : 0) || lengthy (s) != expected
              || longest (s) != or_text || counted (s, size + 1) != 0)
            return 1;
          free (block);
        }
  return 0;
}
