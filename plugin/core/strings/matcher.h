// What takes the place of a chain: a graph of steps, as plain data.  A step is
// a switch, a comparison, a lookup or a way out.

#ifndef SWITCHLOWER_CORE_STRINGS_MATCHER_H
#define SWITCHLOWER_CORE_STRINGS_MATCHER_H

#include "core/ir/value.h"
#include "core/strings/chain.h"

#include <map>
#include <variant>

namespace switchlower::strings
{

using step_id = std::size_t;

struct leave
{
  std::size_t exit = 0;
};

struct branch
{
  std::uint64_t low = 0;
  std::uint64_t high = 0;
  step_id next = 0;
};

// A switch on the byte at POSITION or, without one, on the length.
struct choice
{
  std::optional<std::size_t> position;
  std::vector<branch> branches;
  step_id otherwise = 0;
};

// Whether TEXT stands at POSITION.  Only memcmp reads on after a difference.
struct comparison
{
  std::size_t position = 0;
  std::string text;
  comparer by = comparer::in_line;
  step_id equal = 0;
  step_id otherwise = 0;
};

// How a lookup learns the subject's size, in which a terminator counts.
enum class extent
{
  terminated,   // It searches for the NUL.
  counted,      // From the length that the chain tests.
  counted_text, // Likewise, but the subject may end early, at a NUL.
  fixed         // All literals have one size.
};

inline bool
stops_at_nul (extent end)
{
  return end == extent::terminated || end == extent::counted_text;
}

// How large a subject a lookup may read, once the chain has SEEN so much.
inline std::size_t
allowed_size (const reach &seen, extent end)
{
  return stops_at_nul (end) ? seen.scannable : seen.readable;
}

struct entry
{
  std::string text;
  std::uint64_t slot = 0;
  step_id next = 0;
};

//   size = ...;  slot = hash (size and some bytes);
//   if (the subject differs from the literal in that slot) goto otherwise;
//   switch (slot) ...
//
// In its values the index is the size.  Its tables have an entry for each slot.
struct lookup
{
  extent end = extent::terminated;
  std::size_t shortest = 0;
  std::size_t longest = 0;
  // The search for a NUL stops at this size.
  std::size_t horizon = 0;
  bool measures_by_vectors = false;
  value size;
  value slot;
  table sizes;
  // A literal's words lead to its slot only at its own size.
  bool hash_implies_size = false;
  // The subject as words, if those confirm the match...
  std::vector<value> words;
  std::vector<table> stored_words;
  // ...or else what compares it with a literal in the pool.
  comparer by = comparer::in_line;
  std::string pool;
  table offsets;
  // If not, all ways out give constants, and those of a miss are selected.
  bool branches_on_miss = true;
  // In the order of their texts.
  std::vector<entry> entries;
  step_id otherwise = 0;

  bool
  is_counted () const
  {
    return end == extent::counted || end == extent::counted_text;
  }

  // A subject that ends at a NUL may be shorter than any literal.
  std::size_t
  least_size () const
  {
    return stops_at_nul (end) ? 1 : shortest;
  }

  // Not zero if the size or the words are not those of the slot's literal.
  value difference () const;
  // Which bytes of the pool are compared, if there are no words.
  value pool_offset () const;
  value pool_count () const;
};

using step = std::variant<leave, choice, comparison, lookup>;

// A step leads only to steps before it.
struct matcher
{
  std::vector<step> steps;
  step_id root = 0;
};

// The steps that are visited, down to a `leave', for the given LENGTH and a
// subject that starts with BYTES and goes on in a way that no step asks for.
std::vector<step_id> route (const matcher &code, std::uint64_t length,
                            std::string_view bytes);

// For each step, the share of all subjects that go on to each other step.
using flows = std::vector<std::map<step_id, double>>;
flows flows_of (const matcher &code, const chain &tests);

} // namespace switchlower::strings

#endif
