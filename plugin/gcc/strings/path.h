// One path through a chain: what is assumed about the subject and its length,
// and the values that follow from it.

#ifndef SWITCHLOWER_GCC_STRINGS_PATH_H
#define SWITCHLOWER_GCC_STRINGS_PATH_H

#include "core/strings/chain.h"
#include "gcc/strings/site.h"

namespace switchlower::strings
{

// What stood in the way of an answer.
struct doubt
{
  // Whether the subject starts with this.
  std::optional<std::string> prefix;
  bool about_length = false;
};

class path
{
public:
  explicit path (const chain_site &site);

  // The subject's address as an expression that is valid at the start, or null.
  tree subject () const;

  // Forgets what is known of the subject.
  void restart ();
  // The path is now about the lengths from LOW to HIGH, taken as unsigned.
  void assume_lengths (std::uint64_t low, std::uint64_t high);
  void enter (edge taken);

  // The edge by which BLOCK is left, or null with `doubts' set.
  edge branch_taken (basic_block block);
  // The value of NAME if it is one constant, or null with `doubts' set.
  tree constant (tree name);
  // Whether NAME is the subject's address or some of its bytes.
  bool is_about_subject (tree name);
  // VALUE in terms of what is defined before the start, or null.
  tree expression (tree value);

  // The subject starts with this...
  std::string known;
  // ...and with none of these.
  std::set<std::string, std::less<>> refuted;
  reach seen;
  doubt doubts;
  // The calls whose results have been needed, on any path, and the most bytes
  // that each compares.
  std::map<gimple *, std::size_t> calls_used;

private:
  using range = int_range<3>;

  template <typename Query>
  auto decide (Query query);
  bool precedes_start (tree name) const;
  tree incoming (gphi *merge) const;
  tree rebuild (tree value);
  range evaluate (tree value);
  range evaluate_call (gimple *statement);
  range evaluate_assignment (gassign *statement);
  range evaluate_operation (tree_code code, tree type, tree left, tree right);
  edge case_taken (gswitch *statement);
  std::optional<std::size_t> offset_in_subject (const gimple *statement,
                                                const address &place);
  std::optional<std::size_t> loaded_offset (tree value);
  std::optional<bool> load_equals (tree value, tree constant);
  std::optional<bool> has_at (std::size_t offset, std::string_view bytes);

  chain_site m_site;
  address m_subject{};
  range m_length;
  std::map<basic_block, edge> m_entered;
  // Bounds the statements that one query looks at.
  int m_fuel = 0;
  bool m_wants_next_byte = false;
};

} // namespace switchlower::strings

#endif
