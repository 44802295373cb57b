// Follows the ways round a loop, from a load of a byte back to that load, for
// all 256 bytes at once.

#ifndef SWITCHLOWER_GCC_LOOPS_ROUNDS_H
#define SWITCHLOWER_GCC_LOOPS_ROUNDS_H

#include "gcc/loops/linear.h"
#include "gcc/loops/per_byte.h"

namespace switchlower::loops
{

// What a name holds.  The first stands for anything else.
using symbol
    = std::variant<std::monostate, linear, std::shared_ptr<const per_byte>>;

// LOW is less than HIGH (LT_EXPR), no greater (LE_EXPR), or not equal
// (NE_EXPR).
struct assumption
{
  tree_code code;
  linear low;
  linear high;
  signop sign = UNSIGNED;
};

struct store
{
  gassign *stmt;
  linear address;
  // Missing if it is the byte that is stored.
  std::optional<linear> value;
};

// The supposition that WORD, which is fetched from memory, holds VALUE as a
// round begins.  That is how a cursor is followed which the loop loads again
// each time.
struct mirror
{
  linear word;
  linear value;
};

// One way round, which BYTES take if the assumptions hold and the byte equals
// no delimiter.  It does nothing but set names and make the stores.
struct round
{
  byte_set bytes = ~byte_set ();
  std::vector<assumption> assumptions;
  std::vector<linear> delimiters;
  // A pointer that the source has made, and compares with the cursor.
  std::optional<linear> end;
  std::vector<store> stores;
  // By SSA version.
  std::map<unsigned, symbol> names;
  std::vector<edge> edges;
  int statements = 0;
  bool uses_mirror = false;
  // Of the byte that the next round reads.
  std::optional<linear> next_address;
};

// Whether a store of WAY may change what REFERENCE holds.
bool may_change (const round &way, tree reference);

constexpr const char *has_call = "it makes a call, or holds an asm";

struct survey
{
  std::vector<round> rounds;
  // What ended the way that the most bytes took without getting round.
  const char *obstacle = nullptr;
  // The branches that depend on the byte.
  std::set<const gimple *> byte_tests;
};

// LOAD reads a byte from ADDRESS.  Both of these need dominators, and
// statements that are numbered in order.
survey follow_rounds (gassign *load, const linear &address, algebra &sums,
                      const std::optional<mirror> &supposed);

// Whether NAME has been given a value whenever LOAD is reached.
bool is_set_before (tree name, const gimple *load);

} // namespace switchlower::loops

#endif
