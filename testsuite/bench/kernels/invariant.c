/* Loops with a switch on a key that they do not change.  */

#include "work.h"

/* Each loop goes over one row again and again, so that memory is no limit.  */
enum
{
  ROW = 2048
};

#define ROW_KERNEL(name, out_type, in_type)                                    \
  OPAQUE unsigned name##_row (out_type *__restrict, const in_type *__restrict, \
                              int, int);                                       \
  KERNEL (name)                                                                \
  {                                                                            \
    unsigned total = 0;                                                        \
    for (unsigned long done = 0; done < size; done += ROW)                     \
      total += name##_row ((out_type *)work->out + ROW / 8,                    \
                           (const in_type *)work->text, ROW, work->key);       \
    return total;                                                              \
  }                                                                            \
  static unsigned name##_row (MAYBE_UNUSED out_type *__restrict out,           \
                              const in_type *__restrict in, int count,         \
                              int key)

ROW_KERNEL (gain, unsigned, unsigned)
{
  for (int i = 0; i < count; i++)
    switch (key)
      {
      case 0:
        out[i] = in[i];
        break;
      case 1:
        out[i] = in[i] * 2 + 1;
        break;
      case 2:
        out[i] = in[i] * 4 + 2;
        break;
      case 3:
        out[i] = in[i] * 16 + 8;
        break;
      default:
        out[i] = in[i] * 256 + 128;
      }
  return 0;
}

ROW_KERNEL (shrink, unsigned, unsigned)
{
  for (int i = 0; i < count; i++)
    switch (key)
      {
      case 0:
        out[i] = in[i] / 7;
        break;
      case 1:
        out[i] = in[i] / 24;
        break;
      case 2:
        out[i] = in[i] / 60;
        break;
      default:
        out[i] = in[i] / 1000;
      }
  return 0;
}

ROW_KERNEL (blend, unsigned char, unsigned char)
{
  for (int i = 0; i < count; i++)
    switch (key)
      {
      case 0:
        out[i] = in[i];
        break;
      case 1:
        out[i] += in[i];
        break;
      case 2:
        out[i] -= in[i];
        break;
      case 3:
        out[i] |= in[i];
        break;
      case 4:
        out[i] &= in[i];
        break;
      case 5:
        out[i] ^= in[i];
        break;
      }
  return 0;
}

ROW_KERNEL (channel, unsigned char, unsigned)
{
  for (int i = 0; i < count; i++)
    switch (key)
      {
      case 0:
        out[i] = in[i] >> 2 & 0x3f;
        break;
      case 1:
        out[i] = in[i] >> 11 & 0x7f;
        break;
      case 2:
        out[i] = in[i] >> 21 & 0x3f;
        break;
      case 3:
        out[i] = in[i] >> 30 & 0x03;
        break;
      }
  return 0;
}

static inline int
bytes_a_pixel (int format)
{
  switch (format)
    {
    case 8:
      return 1;
    case 565:
      return 2;
    case 8888:
      return 4;
    default:
      return 3;
    }
}

ROW_KERNEL (pick, unsigned char, unsigned char)
{
  for (int i = 0; i < count; i++)
    out[i] = in[i * bytes_a_pixel (key)];
  return 0;
}

static inline int
spare_bits (int format)
{
  switch (format)
    {
    case 8:
      return 24;
    case 332:
      return 21;
    case 565:
      return 16;
    case 1555:
      return 17;
    case 4444:
      return 12;
    case 8888:
      return 2;
    default:
      return 0;
    }
}

ROW_KERNEL (sum, unsigned, int)
{
  long total = 0;
  for (int i = 0; i < count; i++)
    total += in[i] >> spare_bits (key);
  return total ^ total >> 32;
}

/* The running value goes through the arms, and the first needs no multiply.  */
ROW_KERNEL (mix, unsigned, unsigned char)
{
  unsigned hash = 0;
  for (int i = 0; i < count; i++)
    switch (key)
      {
      case 0:
        hash += in[i];
        break;
      case 1:
        hash = hash * 33 + in[i];
        break;
      case 2:
        hash = hash * 101 + in[i];
        break;
      case 3:
        hash = hash * 40503 + in[i];
        break;
      default:
        hash = hash * 16777619 + in[i];
      }
  return hash;
}
