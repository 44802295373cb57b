/* The words that a generated chain is written in.  They mean the library's
   functions, or under ORACLE the driver's, which note each byte they touch.  */

#include "../../runtime/linkage.h"
#include "driver.h"

#ifdef ORACLE
#define STRCMP(a, b) oracle_compare (a, b, -1, 1)
#define STRNCMP(a, b, n) oracle_compare (a, b, n, 1)
#define MEMCMP(a, b, n) oracle_compare (a, b, n, 0)
#define STRLEN oracle_strlen
#define STRCPY oracle_strcpy
#define MEMCPY oracle_memcpy
#define BYTE(s, i) ((char) oracle_read (s + i))
#define PUT(s, i, byte) oracle_write (s + i, byte)
#else
#define STRCMP __builtin_strcmp
#define STRNCMP __builtin_strncmp
#define MEMCMP __builtin_memcmp
#define STRLEN __builtin_strlen
#define STRCPY __builtin_strcpy
#define MEMCPY __builtin_memcpy
#define BYTE(s, i) s[i]
#define PUT(s, i, byte) (s[i] = byte)
#endif

#define FLIP(s) (s[0] = BYTE (s, 0) == 'a' ? 'b' : s[0] == 'b' ? 'a' : s[0])

#if defined WITH_LIBRARY && defined ORACLE
struct View
{
  View (const char *s, size_t n) : s (s), n (n) {}
  View (const char *s) : s (s), n (__builtin_strlen (s)) {}
  int compare (View b) const { return MEMCMP (s, b.s, n < b.n ? n : b.n) || n != b.n; }
  friend bool operator== (View a, View b) { return a.n == b.n && !a.compare (b); }
  friend bool operator!= (View a, View b) { return !(a == b); }
  const char *s;
  size_t n;
};

/* A copy, as std::string makes one.  */
struct String : View
{
  String (const char *s, size_t size) : View (copy, size) { MEMCPY (copy, s, size); }
  char copy[room];
};
#elif defined WITH_LIBRARY
#include <string>
#include <string_view>
using View = std::string_view;
using String = std::string;
#endif

#define CHECK(id)                                                              \
  check (expected_##id, actual_##id, "actual_" #id, literals_##id,             \
         sizeof literals_##id / sizeof *literals_##id)
