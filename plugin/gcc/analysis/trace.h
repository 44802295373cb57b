// Runs GIMPLE at compile time for a run of keys, which are the values of one
// integer.  The run shrinks until all its keys take the same path, so a few
// traces tell where a tree of tests or the search of a constant table takes
// every key, whatever shape GCC has given it.

#ifndef SWITCHLOWER_GCC_ANALYSIS_TRACE_H
#define SWITCHLOWER_GCC_ANALYSIS_TRACE_H

#include "gcc/analysis/evaluator.h"
#include "gcc/analysis/exits.h"

namespace switchlower
{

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
class traced_site : public constant_tables
{
public:
  // KEY may be null.  SEARCH is the one loop that traces may enter, if any.
  // They take their steps from EFFORT.
  traced_site (const trace_start &start, tree key, class loop *search,
               long &effort);

  bool precedes_start (tree name) const;

  void
  spend (long steps)
  {
    m_effort -= steps;
  }

  long
  effort_left () const
  {
    return m_effort;
  }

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

private:
  friend class trace;

  long &m_effort;
  const long m_least_effort;
  std::vector<tree> m_first_names;
};

class trace : public evaluator
{
public:
  trace (traced_site &site, whole low, whole high);

  // Passes one more block, unless that does more than compute from the key.
  bool step ();
  // The number of the exit at which the trace stands, if it can be left there.
  std::optional<std::size_t> leave ();

  // The edge by which it came to where it stands, or null at the start.
  edge
  arrival () const
  {
    return m_at;
  }

  // The edges by which it has left a branch.
  std::vector<edge> turns;
  // The assignments that it has run.
  unsigned work = 0;

protected:
  // The parts of a step, for a trace that knows more or puts work off.
  virtual bool may_enter (basic_block block) const;
  virtual result merged (tree argument, basic_block block);
  virtual bool perform (gimple *stmt);
  virtual edge way_out (basic_block block);
  // What an exit hands over for OPERAND, or null.
  virtual tree handed_over (tree operand);

  // Whether BLOCK belongs to the site, whatever it does.
  bool is_within_site (basic_block block) const;

  traced_site &m_site;

private:
  bool merge (basic_block block);
  edge run (basic_block block);

  edge m_at;
  // A step that has failed may be tried again, but its PHIs only run once.
  bool m_has_merged = false;
  std::size_t m_rounds = 0;
};

// Whether STMT is a mere note, or the branch that ends its block.
bool does_nothing (const gimple *stmt);

// The integer that OPERAND is computed from by widening, adding constants and
// comparing, if it can be a key.  Given a block, only the steps WITHIN it
// count.
tree key_behind (tree operand, basic_block within = nullptr);

// What __builtin_expect and [[likely]] give an edge.
constexpr double hinted_chance = 0.9;

// The share of its block's runs that take an edge.
double chance_of (edge taken);

// Whether the source says which way BLOCK goes, or GCC is as sure of it.
bool is_lopsided (basic_block block);

} // namespace switchlower

#endif
