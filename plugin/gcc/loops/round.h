// One way round a loop, from a load of a byte back to that load.

#ifndef SWITCHLOWER_GCC_LOOPS_ROUND_H
#define SWITCHLOWER_GCC_LOOPS_ROUND_H

#include "gcc/loops/linear.h"
#include "gcc/loops/per_byte.h"

namespace switchlower::loops
{

// What a name holds.  The first stands for anything else.
using symbol = std::variant<std::monostate, linear, shared_per_byte>;

// What a round has set its names to.  The ways round a loop share the part that
// they have in common, which makes them cheap to copy.
class bindings
{
public:
  // No round sets a name twice.
  void add (tree name, symbol value);
  // Null if NAME has not been set.
  const symbol *find (tree name) const;
  // By SSA version.
  std::map<unsigned, const symbol *> all () const;

private:
  struct binding
  {
    tree name;
    symbol value;
    std::shared_ptr<const binding> older;
  };

  std::shared_ptr<const binding> m_newest;
  // By the low bits of their versions, so that most searches end at once.
  static constexpr unsigned marks = 256;
  std::bitset<marks> m_marked;
};

// LOW is less than HIGH (LT_EXPR), no greater (LE_EXPR), equal (EQ_EXPR) or not
// equal (NE_EXPR).
struct assumption
{
  tree_code code;
  linear low;
  linear high;
  signop sign = UNSIGNED;
  // The source does not test it, and it is nearly always far from failing.
  bool is_remote = false;
  // How many of each its round had when it was made.
  std::size_t edges = 0;
  std::size_t delimiters = 0;
  // The source combines it with other tests before it branches, and these may
  // make it of no account.
  bool is_combined = false;
};

bool operator== (const assumption &a, const assumption &b);
// Whether just one of A and B holds.
bool are_opposite (const assumption &a, const assumption &b);
// Whether FACT holds if its sides are LOW and HIGH.
bool holds_for (const assumption &fact, std::int64_t low, std::int64_t high);

struct store
{
  gassign *stmt;
  linear address;
  // Missing if it is the byte that is stored.
  std::optional<linear> value;
  // How many its round had crossed.
  std::size_t edges = 0;
};

// That MADE leaves the word alone which REFERENCE reads at ADDRESS.  Nothing if
// that does not depend on the variables.
std::optional<assumption> missing (const store &made, tree reference,
                                   const linear &address);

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
  bindings names;
  std::vector<edge> edges;
  int statements = 0;
  bool uses_mirror = false;
  // Of the byte that the next round reads.
  std::optional<linear> next_address;

  // Whether E stays in NEST, and leads somewhere new.
  bool may_cross (edge e, const class loop *nest) const;
  void assume (assumption fact);
  // That no store so far has hit the word which REFERENCE reads at ADDRESS, if
  // that can be said.
  bool assume_spared (tree reference, const linear &address);
  void set (tree name, const per_byte &value);
  // Whether SUM equals the constant NUMBER, if that has been assumed.
  std::optional<bool> equals (const linear &sum, const linear &number) const;
};

// Whether a store of WAY may change what REFERENCE holds.
bool may_change (const round &way, tree reference);

// The outermost loop around LOAD, or the whole function.
const class loop *nest_of (const gimple *load);

// Whether NAME has been given a value whenever LOAD is reached.
bool is_set_before (tree name, const gimple *load);

// What it takes for STMT, whose index is INDEX, to go to its label NUMBER.
std::vector<assumption> reaching_label (const gswitch *stmt, unsigned number,
                                        const linear &index);

} // namespace switchlower::loops

#endif
