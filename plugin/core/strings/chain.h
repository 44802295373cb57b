// A chain of string comparisons as plain data: what the planner is asked to do.
//
// Every comparison with a literal asks whether the subject starts with some
// bytes: strcmp (s, "ab") asks for "ab\0", strncmp (s, "ab", 2) for "ab".  So
// a chain is an ordered list of prefixes, of which the first that fits wins,
// and a chain that also tests a length is one such list for each length.

#ifndef SWITCHLOWER_CORE_STRINGS_CHAIN_H
#define SWITCHLOWER_CORE_STRINGS_CHAIN_H

#include "core/ir/lowering.h"

#include <cstdint>
#include <vector>

namespace switchlower::strings
{

// How much of a subject the source is known to be entitled to read.
struct reach
{
  // This many bytes exist, whatever they hold: memcmp has seen them.
  std::size_t readable = 0;
  // This many exist unless a NUL comes first: strcmp or strncmp has.
  std::size_t scannable = 0;
};

struct pattern
{
  std::string bytes;
  std::size_t exit = 0;
  // Holds for every subject whose first match this is.
  reach seen;
  // The share of all subjects.
  double weight = 1;
  bool hot = false;
};

// The lengths from LOW to HIGH.  The last pattern is empty and so fits all.
// None starts with an earlier one.
struct length_class
{
  std::uint64_t low = 0;
  std::uint64_t high = 0;
  std::vector<pattern> patterns;
};

// The classes ascend and cover the length's type.  A chain that tests no
// length has a single class, from 0 to 0.
using chain = std::vector<length_class>;

// What compares the subject with some bytes.
enum class comparer
{
  in_line,
  by_memcmp,
  by_strcmp,
  by_strncmp
};

// How the chain is written, apart from what it means.
struct chain_facts
{
  // The functions that it calls, and those of them that GCC would not expand in
  // line.  No other may be called.
  enum_set<comparer, 4> named;
  enum_set<comparer, 4> called;
  // The exits of its literals differ only in the constants that they give.
  bool gives_constants = false;
  // So does that of a subject that matches none.
  bool miss_gives_constant = false;
  // An arm leads back into it, so that its code stays in any case.
  bool is_reentered = false;
  // The literals are the rows of a table, which a loop goes through.
  bool is_search = false;
  // It compares a row's bytes before it tests that row's size.
  bool compares_every_row = false;
};

inline bool
starts_with (std::string_view text, std::string_view prefix)
{
  return text.substr (0, prefix.size ()) == prefix;
}

// What MATCH's comparisons have seen, with the bytes that it matched.
reach reach_of (const pattern &match);

// The number of different literals in the chain.
std::size_t count_literals (const chain &tests);

} // namespace switchlower::strings

#endif
