/* The arms hand on functions of another module.  */

#define EACH(X) X (0) X (1) X (2) X (3) X (4) X (5) X (6) X (7)

#ifdef LIBRARY
#define DEFINE(n) __attribute__ ((visibility ("protected"))) void hook##n (void) {}
EACH (DEFINE)
void install (void (*hook) (void)) { hook (); }
#else
#define DECLARE(n) MARKED void hook##n (void);
#define INSTALL(n) case n: install (hook##n); break;
EACH (DECLARE)
MARKED void install (void (*) (void));

int
main (int count, char **arguments)
{
  switch (count) { EACH (INSTALL) }
  return 0;
}
#endif
