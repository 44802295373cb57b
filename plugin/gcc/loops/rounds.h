// Follows the ways round a loop, from a load of a byte back to that load, for
// all 256 bytes at once.

#ifndef SWITCHLOWER_GCC_LOOPS_ROUNDS_H
#define SWITCHLOWER_GCC_LOOPS_ROUNDS_H

#include "gcc/loops/round.h"

namespace switchlower::loops
{

constexpr const char *has_call = "it makes a call, or holds an asm";

struct survey
{
  std::vector<round> rounds;
  // What ended the way that the most bytes took without getting round.
  const char *obstacle = nullptr;
  // The branches that depend on the byte.
  std::set<const gimple *> byte_tests;
  // Some way compared a variable with a constant before it stored anything.
  bool tests_state = false;
};

// LOAD reads a byte from ADDRESS.  BY_STATE also follows the ways on which a
// variable equals a constant, and reads that depend on an assumption.  This
// needs dominators, and statements that are numbered in order.
survey follow_rounds (gassign *load, const linear &address, algebra &sums,
                      const std::optional<mirror> &supposed, bool by_state);

} // namespace switchlower::loops

#endif
