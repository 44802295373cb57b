// Joins the constants that an arm stores in neighbouring members into words, so
// that a lookup needs one column for them all.
//
//   c.r = 1; c.g = 2; c.b = 3; c.a = 4;      *(uint32_t *) &c = 0x04030201;
//
// GCC's store merging does the same later, so this costs nothing where the arms
// stay apart.

#ifndef SWITCHLOWER_GCC_SWITCH_STRUCTS_H
#define SWITCHLOWER_GCC_SWITCH_STRUCTS_H

#include "gcc/gcc_api.h"

namespace switchlower
{

void join_struct_stores (gswitch *stmt);

// Whether STMT, which may be null, is such a word's store.
bool is_joined_store (const gimple *stmt);

} // namespace switchlower

#endif
