/* What the harness and a program's driver offer each other.  */

#ifndef SWITCHLOWER_BENCH_HARNESS_H
#define SWITCHLOWER_BENCH_HARNESS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C"
{
#endif

  /* The driver's one pass over the input, which ends in a NUL.  */
  void process (const char *text, size_t size);

  /* Ends the program with the message WHAT unless OK holds.  */
  void require (int ok, const char *what);

  /* The contents of the file NAME, with a NUL after them.  */
  char *read_file (const char *name, size_t *size);

  void mix_bytes (const void *bytes, size_t size);

  extern unsigned long long checksum;

#ifdef __cplusplus
}
#endif

static inline void
mix (unsigned long long value)
{
  checksum = checksum * 1099511628211u + value;
}

#endif
