/* As unread.c, for a bound that takes two registers in 32-bit code.  loops.exp
   runs this under Memcheck.  */
/* { dg-do run } */
/* { dg-additional-options "-Wno-uninitialized -Wno-maybe-uninitialized" } */

__attribute__ ((noipa)) long
count (const char *p, const long long *limit)
{
  long long i = 0, room = *limit;
  while (p[i] != '\n' && p[i] != ';' && ++i < room)
    ;
  return i;
}

int
main (void)
{
  static const char text[64] = "\n";
  return count (text, __builtin_alloca (sizeof (long long)));
}

#ifdef ALONE
__attribute__ ((force_align_arg_pointer)) void
_start (void)
{
  enum { EXIT = 1 };
  __asm__ volatile ("int $0x80" : : "a"(EXIT), "b"(main ()));
}
#endif
