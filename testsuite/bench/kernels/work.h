/* What a written-out kernel is given.  Valid as C and as C++.  */

#ifndef SWITCHLOWER_BENCH_WORK_H
#define SWITCHLOWER_BENCH_WORK_H

struct work
{
  const unsigned char *text; /* Aligned for words, with NULs after it.  */
  unsigned char *out;        /* Zeroed, and twice as long as the text.  */
  unsigned key;              /* A value that no compiler can know.  */
};

/* A kernel's result, and all that it leaves in OUT, make its checksum.  */
#ifdef __cplusplus
#define KERNEL(name)                                                           \
  extern "C" unsigned name (const struct work *work, unsigned long size)
#else
#define KERNEL(name) unsigned name (const struct work *work, unsigned long size)
#endif

/* Stands for a function in another library.  */
#define OPAQUE static __attribute__ ((noipa))

#endif
