/* The size of a copy is not looked up, since the copy branches on it anyway.  */
/* { dg-do compile { target x86_64 } } */
/* { dg-plugin-options "disable=defer" } */

#define CHOOSE(number)                                                         \
  int number = 16;                                                             \
  switch (key)                                                                 \
    {                                                                          \
    case 1: number = 2; break;                                                 \
    case 300: number = 4; break;                                               \
    case 7000: number = 8; break;                                              \
    }

void
as_size (unsigned key, char *out)
{
  CHOOSE (size)
  __builtin_memset (out, 1, size);
}

void
as_filler (unsigned key, char *out, unsigned long size)
{
  CHOOSE (filler)
  __builtin_memset (out, filler, size);
}

/* { dg-final { lowered-as as_size !lookup } } */
/* { dg-final { lowered-as as_filler lookup } } */
