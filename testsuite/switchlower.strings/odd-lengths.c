/* Integers that a chain takes for a length: one that is only counted against, and
   one whose sign is not its type's.  */
/* { dg-do run } */
/* { dg-option-sets "-O2" "-O3 -fplugin-arg-switchlower-force=strings,search" } */

#define OPAQUE __attribute__ ((noipa))

static const struct { const char *name; unsigned level; } rows[] = {
  { "ash", 1 }, { "birch", 2 }, { "cedar", 3 }, { "elm", 4 }, { "fir", 5 }, { "hazel", 6 },
  { "larch", 7 }, { "maple", 8 }, { "oak", 9 }, { "pine", 10 }, { "rowan", 11 },
  { "spruce", 12 }, { "teak", 13 }, { "walnut", 14 }, { "willow", 15 }, { "yew", 16 },
  { "alder", 17 }, { "beech", 18 }, { "box", 19 }, { "lime", 20 }
};

OPAQUE int
visible_before (const char *s, unsigned level)
{
  int visible = 0;
  for (int i = 0; i < 20; i++)
    {
      if (!__builtin_strcmp (s, rows[i].name))
        return visible;
      visible += rows[i].level <= level;
    }
  return -1;
}

#define TEN "0123456789"
#define TAIL TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN
#define TEST(head, value)                                                       \
  if (n == sizeof (head TAIL) - 1 && !__builtin_memcmp (s, head TAIL, n))       \
    return value;

OPAQUE int
beyond_the_sign (const char *s, signed char size)
{
  const unsigned char n = size;
  TEST ("a", 1) TEST ("b", 2) TEST ("cc", 5) TEST ("dd", 10) TEST ("eee", 17)
  TEST ("fff", 26) TEST ("gggg", 37) TEST ("hhhh", 50) TEST ("iiiii", 65) TEST ("jjjjj", 82)
  return -1;
}

int
main (void)
{
  return visible_before ("oak", 0) != 0 || visible_before ("oak", 3) != 3
         || visible_before ("oak", 100) != 8 || visible_before ("oat", 3) != -1
         || beyond_the_sign ("a" TAIL, -125) != 1 || beyond_the_sign ("dd" TAIL, -124) != 10
         || beyond_the_sign ("dd" TAIL, -125) != -1;
}
