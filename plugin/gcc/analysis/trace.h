// Runs GIMPLE at compile time for a run of keys, which are the values of one
// integer.  The run shrinks until all its keys take the same path, so a few
// traces tell where a tree of tests or the search of a constant table takes
// every key, whatever shape GCC has given it.

#ifndef SWITCHLOWER_GCC_ANALYSIS_TRACE_H
#define SWITCHLOWER_GCC_ANALYSIS_TRACE_H

#include "gcc/analysis/exits.h"

namespace switchlower
{

// Holds any integer of up to 64 bits, signed or not.
using whole = __int128;

// What a name holds for all the keys of a run.
struct held
{
  enum class kind
  {
    // NUMBER.
    constant,
    // NUMBER for the first key, and one more for each after it.
    rising,
    // NUMBER bytes past the object BASE.
    address,
    // The expression BASE, which is valid at the start.
    opaque,
    nonzero
  };
  kind is;
  whole number = 0;
  tree base = NULL_TREE;
};

// Where traces begin: at STMT, or else on the edge ENTRY.
struct trace_start
{
  gimple *stmt = nullptr;
  edge entry = nullptr;

  basic_block block () const;
  // Puts a statement on the edge if need be.
  gimple *statement () const;
};

// What the traces of one site share.  Needs dominators.
class traced_site
{
public:
  // KEY may be null.  SEARCH is the one loop that traces may enter, if any.
  // They take their steps from EFFORT.
  traced_site (const trace_start &start, tree key, class loop *search,
               long &effort);

  bool precedes_start (tree name) const;
  // The constant that lies OFFSET bytes into OBJECT, or null.
  tree constant_at (tree object, whole offset, tree type);
  // The least and the greatest key of each sign, from zero up and then below
  // it.
  std::vector<std::pair<whole, whole>> key_ranges () const;

  const trace_start start;
  const tree key;
  class loop *const search;
  exit_table exits;
  // The blocks that some trace has passed, and the names that they define.
  std::set<basic_block> blocks;
  std::vector<tree> names;
  std::size_t most_rounds = 0;
  bool reads_table = false;

private:
  friend class trace;

  long &m_effort;
  const long m_least_effort;
  std::vector<tree> m_first_names;
  std::map<std::tuple<tree, whole, tree>, tree> m_constants;
};

class trace
{
public:
  // Gives the result of a statement that the trace itself cannot run.
  using oracle = std::function<std::optional<held> (trace &, gimple *)>;

  trace (traced_site &site, whole low, whole high);

  // Passes one more block, unless that does more than compute from the key.
  bool step (const oracle &ask = {});
  // The number of the exit at which the trace stands, if it can be left there.
  std::optional<std::size_t> leave ();
  // The block that the next step is about.
  basic_block next_block () const;

  // The first only looks OPERAND up.  The second also works out what is defined
  // before the start.
  held peek (tree operand) const;
  held evaluate (tree operand);
  // Shrinks the run until OPERAND has one value, if the run is short.
  std::optional<whole> pin (tree operand);

  const whole low;
  whole high;
  // The edges by which it has left a branch.
  std::vector<edge> turns;
  // The assignments that it has run.
  unsigned work = 0;

private:
  using result = std::optional<held>;

  bool may_enter (basic_block block) const;
  edge run (basic_block block, const oracle &ask);
  edge way_out (basic_block block);
  tree expression (tree operand) const;

  void keep_keys (whole beyond_first);
  result in_type (held value, tree type);
  result pinned (const held &value);
  result assign (const gassign *stmt);
  result operate (tree_code code, tree type, tree left, tree right);
  result convert (tree type, tree operand);
  result add (tree type, const held &left, const held &right, int sign);
  std::optional<bool> compare (tree_code code, tree left, tree right);
  result locate (tree reference);
  result load (tree reference);

  traced_site &m_site;
  edge m_at;
  std::unordered_map<tree, held> m_values;
  std::size_t m_rounds = 0;
  int m_depth = 0;
  // The current block has no branch and is no part of the search.
  bool m_in_arm = false;
};

// The integer that OPERAND is computed from by widening, adding constants and
// comparing, if it can be a key.
tree key_behind (tree operand);

// What __builtin_expect and [[likely]] give an edge.
constexpr double hinted_chance = 0.9;

// The share of its block's runs that take an edge.
double chance_of (edge taken);

// Whether the source says which way BLOCK goes, or GCC is as sure of it.
bool is_lopsided (basic_block block);

} // namespace switchlower

#endif
