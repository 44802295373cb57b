/* Walks in which a switch gives the distance to the next key.  */

#include "work.h"

struct cursor
{
  const unsigned char *next, *end;
};

static inline int
character_length (unsigned char lead)
{
  switch (lead)
    {
    case 0xc0 ... 0xdf:
      return 2;
    case 0xe0 ... 0xef:
      return 3;
    case 0xf0 ... 0xf7:
      return 4;
    default:
      return 1;
    }
}

static inline int
instruction_length (unsigned char opcode)
{
  switch (opcode)
    {
    case 0x06:
    case 0x3e:
      return 2;
    case 0x21:
    case 0xc3:
      return 3;
    case 0xdd:
      return 4;
    case 0x9a:
    case 0xe8:
      return 5;
    case 0x69:
      return 6;
    default:
      return 1;
    }
}

/* The cursor is in a local, in a struct that the stores may overlap, and in a
   struct that another function steps.  */
#define WALKS(name, length)                                                    \
  KERNEL (name##_local)                                                        \
  {                                                                            \
    const unsigned char *next = work->text, *end = next + size;                \
    unsigned char *out = work->out;                                            \
    for (; next < end; next += length (*next))                                 \
      *out++ = *next;                                                          \
    return out - work->out;                                                    \
  }                                                                            \
                                                                               \
  OPAQUE unsigned name##_walk (struct cursor *at, unsigned char *out)          \
  {                                                                            \
    unsigned count = 0;                                                        \
    for (; at->next < at->end; at->next += length (*at->next))                 \
      out[count++] = *at->next;                                                \
    return count;                                                              \
  }                                                                            \
                                                                               \
  KERNEL (name##_field)                                                        \
  {                                                                            \
    struct cursor at = { work->text, work->text + size };                      \
    return name##_walk (&at, work->out);                                       \
  }                                                                            \
                                                                               \
  OPAQUE void name##_step (struct cursor *at)                                  \
  {                                                                            \
    at->next += length (*at->next);                                            \
  }                                                                            \
                                                                               \
  KERNEL (name##_called)                                                       \
  {                                                                            \
    unsigned count = 0;                                                        \
    for (struct cursor at = { work->text, work->text + size };                 \
         at.next < at.end; name##_step (&at))                                  \
      count++;                                                                 \
    return count;                                                              \
  }

WALKS (utf8, character_length)
WALKS (opcodes, instruction_length)
