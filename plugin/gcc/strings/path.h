// One path through a chain: a trace whose key is the subject's length, and that
// also makes assumptions about the subject's bytes.

#ifndef SWITCHLOWER_GCC_STRINGS_PATH_H
#define SWITCHLOWER_GCC_STRINGS_PATH_H

#include "gcc/analysis/trace.h"
#include "gcc/strings/subject.h"

namespace switchlower::strings
{

// An order of calls that does not depend on their addresses.
struct by_result
{
  bool
  operator() (const gimple *a, const gimple *b) const
  {
    return SSA_NAME_VERSION (gimple_call_lhs (a))
           < SSA_NAME_VERSION (gimple_call_lhs (b));
  }
};

// What the paths of one chain share.
struct subject_notes
{
  // A comparison of the subject.  No store lies between the start and this.
  gcall *anchor;
  // Valid at the start, though it may load what only some lengths allow.
  tree subject = NULL_TREE;
  // The subject starts with none of these.
  std::set<std::string, std::less<>> refuted = {};
  // The calls whose results have been needed, and the most bytes that each
  // compares.
  std::map<gimple *, std::size_t, by_result> calls = {};
  // Some calls come ahead of a test that makes them needless.
  bool has_needless_calls = false;
};

class path : public trace
{
public:
  path (traced_site &site, subject_notes &notes, whole low, whole high)
      : trace (site, low, high), m_notes (notes)
  {
  }

  // A step, which may fail with a doubt and then be tried again.
  bool advance ();
  // OPERAND in terms of what is defined before the start, or null.
  tree handed_over (tree operand) override;

  // The subject starts with this.
  std::string known;
  reach seen;
  // The last step failed for not knowing whether it starts with this.
  std::optional<std::string> doubt;

private:
  bool may_enter (basic_block block) const override;
  result merged (tree argument, basic_block block) override;
  bool perform (gimple *statement) override;
  edge way_out (basic_block block) override;
  result work_out (gimple *statement) override;
  std::optional<bool> compare (tree_code code, tree left, tree right) override;
  bool may_follow () override;

  bool may_put_off (gimple *statement) const;
  tree rebuild (tree operand);
  tree rebuild_name (tree name);
  std::optional<std::string> text_at (tree pointer, whole limit, comparer by);
  std::optional<std::size_t> offset_of (tree pointer, const gimple *reader);
  std::optional<bool> has_at (std::size_t offset, std::string_view bytes);
  result compare_text (gimple *call, comparer by);
  result load_text (const gimple *load);
  result load_literal (const gimple *load);
  edge way_around (basic_block block);

  subject_notes &m_notes;
  // Bounds the definitions that one question looks at.
  int m_fuel = 0;
  bool m_wants_next_byte = false;
};

} // namespace switchlower::strings

#endif
