/* Switches in code that may not be able to read its data.  PLACE goes on each
   function that is compiled on its own.  */

#include "cases.h"

#define CALL(key, arm) case key: poke (RESULT (arm), arm * arm); break;
#define MEMBER(key, arm) case key:

void poke (unsigned, unsigned);

static inline void inlined (unsigned x) { switch (x) { SPARSE (CALL, ) } }

PLACE void steps (unsigned x) { switch (x) { SPARSE (CALL, ) } }
PLACE __attribute__ ((flatten)) void caller (unsigned x) { inlined (x); }
PLACE int wanted (unsigned x) { switch (x) { SPARSE (MEMBER, ) return 1; } return 0; }

/* These constants follow from the key, with no table.  */
PLACE void
computed (unsigned x)
{
#define LINE(key, arm) case key: poke (4 * arm + 9, 0); break;
  switch (x) { DENSE (LINE, ) }
}
