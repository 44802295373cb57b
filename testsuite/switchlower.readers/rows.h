/* Rows for the tests' tables, and declarations that need no C library.  */

typedef __SIZE_TYPE__ size_t;
#define strcmp __builtin_strcmp
#define strncmp __builtin_strncmp
#define memcmp __builtin_memcmp
#define strlen __builtin_strlen
#define COUNT(array) (sizeof array / sizeof *array)

#define BIRDS(X)                                                               \
  X ("wren", 43) X ("heron", 21) X ("swift", 52) X ("owl", 85) X ("kite", 8)   \
  X ("plover", 11) X ("curlew", 107) X ("dunlin", 70) X ("rook", 14)           \
  X ("jay", 48) X ("linnet", 76) X ("siskin", 9) X ("teal", 33)                \
  X ("gannet", 61) X ("petrel", 5) X ("shrike", 90) X ("avocet", 27)           \
  X ("puffin", 99) X ("owl", 1) X ("snipe", 64)

#define PORTS(X)                                                               \
  X (443, 43) X (22, 21) X (8080, 52) X (25, 85) X (53, 8) X (110, 11)         \
  X (993, 107) X (5432, 70) X (3306, 14) X (123, 48) X (389, 76) X (636, 9)    \
  X (21, 33) X (631, 61) X (6379, 5) X (143, 90) X (514, 27) X (873, 99)       \
  X (25, 1) X (2049, 64)

#define ROW(key, value) { key, value },
#define SIZED_ROW(key, value) { key, sizeof key - 1, value },
