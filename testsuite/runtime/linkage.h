/* The ways in which a random program defines a function in both its units.  */

#ifdef __cplusplus
#define INLINE inline
#define ONE_COPY inline __attribute__ ((noinline))
#else
#define INLINE static inline
#define ONE_COPY __attribute__ ((weak))
#endif
