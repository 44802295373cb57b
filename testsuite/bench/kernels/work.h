/* What a written-out kernel is given.  Valid as C and as C++.  */

#ifndef SWITCHLOWER_BENCH_WORK_H
#define SWITCHLOWER_BENCH_WORK_H

struct work
{
  const unsigned char *text; /* Aligned for words, with NULs after it.  */
  unsigned char *out;        /* Zeroed, and twice as long as the text.  */
  unsigned key;              /* A value that no compiler can know.  */
};

#ifdef __cplusplus
#define C_LINKAGE extern "C"
#else
#define C_LINKAGE
#endif

#define MAYBE_UNUSED __attribute__ ((unused))

/* A kernel's result, and all that it leaves in OUT, make its checksum.  */
#define KERNEL(name)                                                           \
  C_LINKAGE unsigned name (const struct work *work,                            \
                           MAYBE_UNUSED unsigned long size)

/* Stands for a function in another library.  */
#define OPAQUE static __attribute__ ((noipa))

#endif
