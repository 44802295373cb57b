/* The opening of every generated program: what must be in its own unit.  */

#include "../runtime/linkage.h"
#include "driver.h"

#ifdef __SIZEOF_INT128__
typedef __int128 s128;
typedef unsigned __int128 u128;

static __attribute__ ((noipa)) u32
digest_wide (u128 value)
{
  return digest_integer (value) + (u32)(value >> 64) * 7 + (u32)(value >> 96);
}
#endif

typedef int pair __attribute__ ((vector_size (8)));
#define DIGEST_PAIR(v) (v[0] * 100 + v[1])
#define DIGEST_COMPLEX(v) ((int)__real__ v * 100 + (int)__imag__ v)

#define DEFINE_OBJECTS(n)                                                      \
  static struct object own##n = { &own##n, 10 + n };                           \
  static const struct object fixed##n = { &fixed##n, 20 + n };
DEFINE_OBJECTS (0)
DEFINE_OBJECTS (1)
DEFINE_OBJECTS (2)
DEFINE_OBJECTS (3)
static struct object row[4]
    = { { row, 30 }, { row + 1, 31 }, { row + 2, 32 }, { row + 3, 33 } };

static DEFINE_STEP (4) static DEFINE_STEP (5) static DEFINE_STEP (
    6) static DEFINE_STEP (7)

static void *landing[5];

static __attribute__ ((noipa, noreturn)) void
leave (void)
{
  __builtin_longjmp (landing, 1);
}

#if defined __cplusplus && defined __EXCEPTIONS
    static __attribute__ ((noipa)) void raise_error (int kind)
{
  if (kind == 0)
    throw 1;
  if (kind == 1)
    throw 'e';
  throw 1L;
}
#endif

/* The assembler reads the expected outcomes, which costs the compiler nothing.
 */
#define INCLUDE_CALLS(path)                                                    \
  __asm__(".pushsection .rodata\n.globl calls\ncalls: .incbin \"" path         \
          "\"\n.balign 8\n.popsection")
