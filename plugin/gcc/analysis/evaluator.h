// Works out what statements give for a run of keys, which are the values of one
// integer.  Where the keys would disagree, the run shrinks.

#ifndef SWITCHLOWER_GCC_ANALYSIS_EVALUATOR_H
#define SWITCHLOWER_GCC_ANALYSIS_EVALUATOR_H

#include "gcc/analysis/constant_tables.h"

namespace switchlower
{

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

class evaluator
{
public:
  // KEY, which may be null, has the values from LOW to HIGH.
  evaluator (constant_tables &tables, tree key, whole low, whole high)
      : low (low), high (high), m_tables (tables), m_key (key)
  {
  }

  evaluator (const evaluator &) = default;
  virtual ~evaluator () = default;

  // The first only looks OPERAND up.  The second also works out what is defined
  // before the start.
  held peek (tree operand) const;
  held evaluate (tree operand);
  // Shrinks the run until OPERAND has one value, if the run is short.
  std::optional<whole> pin (tree operand);

  const whole low;
  whole high;

protected:
  using result = std::optional<held>;

  void
  bind (tree name, const held &value)
  {
    m_values.insert_or_assign (name, value);
  }

  // What STMT, which only computes, gives.
  virtual result work_out (gimple *stmt);
  // Whether `evaluate' may go back through one more definition.
  virtual bool may_follow ();

  virtual std::optional<bool> compare (tree_code code, tree left, tree right);
  // Zero stands for the default.
  std::optional<unsigned> label_taken (const gswitch *multiway);
  // VALUE in terms of the key and of what is valid at the start, or null.
  tree expression (const held &value, tree type) const;

  // The current block has no branch and is no part of a search.
  bool m_in_arm = false;

private:
  result assign (const gassign *stmt);
  void keep_keys (whole beyond_first);
  result in_type (held value, tree type);
  result pinned (const held &value);
  result operate (tree_code code, tree type, tree left, tree right);
  result convert (tree type, tree operand);
  result add (tree type, const held &left, const held &right, int sign);
  result locate (tree reference);
  result load (tree reference);

  constant_tables &m_tables;
  const tree m_key;
  std::unordered_map<tree, held> m_values;
  int m_depth = 0;
};

// An integer or a pointer whose values a whole can hold.
bool is_countable (tree type);

// The greatest value of an integer TYPE.
whole greatest (tree type);

// Whether STMT sets a name, and has no other effect.
bool only_computes (gimple *stmt);

} // namespace switchlower

#endif
