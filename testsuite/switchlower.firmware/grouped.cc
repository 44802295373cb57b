// The tables of an inline function are in its group, and so are dropped with it.
// { dg-do assemble }
// { dg-additional-options "-fno-pic" }
// { dg-plugin-options "table-section=.tables force=table,hash" }

#include "cases.h"

inline __attribute__ ((used)) int
pick (int x)
{
  switch (x) { SPARSE (GOTO_ONE, GOTO_SPAN) default: return MISSED; }
  ALL_ARMS
}

// { dg-final { lowered-as pick {hash table} } }
// { dg-final { scan-assembler {\.tables\._Z4picki,"aG",[@%]progbits,_Z4picki,comdat} } }
// { dg-final { scan-assembler-not {\.tables[^,]*,"a"} } }
