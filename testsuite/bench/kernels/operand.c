/* Arms that differ in one operand, which is cheaper as a constant than as the
   result of a lookup.  */

#include "work.h"

#include <string.h>

/* Calls its body for each word of the text.  */
#define CALL_KERNEL(name)                                                      \
  OPAQUE void name##_one (unsigned, unsigned *, const unsigned *);             \
  KERNEL (name)                                                                \
  {                                                                            \
    const unsigned *keys = (const unsigned *)work->text;                       \
    unsigned *out = (unsigned *)work->out;                                     \
    for (unsigned i = 0; i < size / sizeof *keys; i++)                         \
      name##_one (keys[i], out + i, keys + i);                                 \
    return 0;                                                                  \
  }                                                                            \
  static void name##_one (unsigned key, unsigned *out,                         \
                          MAYBE_UNUSED const unsigned *in)

OPAQUE void
put (unsigned *out, unsigned value)
{
  *out = value;
}

OPAQUE void
put_error (unsigned *out)
{
  *out = -1;
}

CALL_KERNEL (same_call)
{
  switch (key)
    {
    case 0:
      put (out, 41);
      break;
    case 1:
      put (out, 7);
      break;
    case 2:
      put (out, 88);
      break;
    case 3:
      put_error (out);
      break;
    case 4:
      put (out, 19);
      break;
    case 5:
      put (out, 62);
      break;
    case 6:
      put (out, 30);
      break;
    default:
      put_error (out + 1);
    }
}

CALL_KERNEL (divisor)
{
  unsigned long stamp = (in[1] + 1) * 0x9e3779b97f4a7c15;
  switch (key)
    {
    case 0:
      *out = stamp / 60;
      break;
    case 1:
      *out = stamp / 3600;
      break;
    case 2:
      *out = stamp / 86400;
      break;
    case 3:
      *out = stamp / 604800;
      break;
    default:
      *out = stamp / 1000;
    }
}

CALL_KERNEL (copy_arms)
{
  switch (key)
    {
    case 0:
      memcpy (out, in, 5);
      break;
    case 1:
      memcpy (out, in, 10);
      break;
    case 2:
      memcpy (out, in, 12);
      break;
    case 3:
      memcpy (out, in, 20);
      break;
    case 4:
      memcpy (out, in, 40);
      break;
    }
}

CALL_KERNEL (copy_sparse)
{
  int length;
  switch (key)
    {
    case 1:
      length = 2;
      break;
    case 300:
      length = 4;
      break;
    case 7000:
      length = 8;
      break;
    default:
      length = 16;
    }
  memcpy (out, in, length);
}
