// Adds blocks and statements to the current function, on behalf of one site.

#ifndef SWITCHLOWER_GCC_SUPPORT_BUILDER_H
#define SWITCHLOWER_GCC_SUPPORT_BUILDER_H

#include "gcc/gcc_api.h"

namespace switchlower
{

// A way out of a block, for the values from LOW to HIGH if it is a case.
struct way
{
  basic_block block;
  double weight;
  std::uint64_t low = 0;
  std::uint64_t high = 0;
};

struct condition
{
  tree_code code;
  tree left;
  tree right;
};

class builder
{
public:
  // It starts at the end of HEAD, which still has a successor.  New blocks join
  // the loop of HEAD.
  builder (basic_block head, location_t location);

  // Its count is that of the edges which `link' has led to it.
  basic_block new_block ();
  void move_to (basic_block block);

  basic_block
  current () const
  {
    return m_current;
  }

  // These add to the current block.  Statements are folded with one another
  // until the block is ended or flushed.
  void add (gimple *stmt);
  void flush ();
  tree compute (tree expression);
  tree operate (tree_code code, tree left, tree right);
  tree operate (tree_code code, tree left, std::uint64_t right);
  tree test (const condition &holds);
  tree select (tree holds, tree if_true, tree if_false);
  tree convert (tree type, tree value);
  tree advance (tree pointer, tree bytes);
  tree trailing_zeros (tree number);
  // NUMBER, with GCC knowing neither what it is nor where it came from.
  tree hide (tree number);
  // Keeps GCC from running this block unless it is entered.
  void pin ();
  tree read (tree reference);
  // A value of TYPE, with TYPE's alignment, that may alias anything.
  tree load (tree pointer, tree type);
  // An unsigned integer from any address.
  tree load (tree pointer, std::size_t bytes);
  tree call (tree callee, const std::vector<tree> &arguments);

  // These end it.  Only `leave' goes to a block that is not one of ours.
  edge jump (basic_block next);
  edge leave (basic_block next);
  void never_reached ();
  void branch (const condition &holds, const way &yes, const way &no);
  // CASES ascend.
  void dispatch (tree index, const std::vector<way> &cases,
                 const way &otherwise);
  // With no range check.  The block already has an edge for each of LABELS.
  void jump_by_table (tree slot, const vec<tree> &labels, bool threaded);

  // From the current block, for SHARE of its runs.
  edge link (basic_block next, int flags, double share);
  edge link (basic_block next, int flags, profile_probability chance);
  // A new name that has each of VALUES when the current block is entered from
  // the block beside it.  A loop's PHI gets the rest by add_phi_arg.
  tree merge (const std::vector<std::pair<tree, basic_block>> &values,
              tree type = NULL_TREE);

private:
  profile_probability probability (double share) const;

  basic_block m_current;
  basic_block m_last;
  class loop *m_loop;
  location_t m_location;
  profile_probability m_certain;
  gimple_seq m_pending = nullptr;
};

// An empty block of the loop WITHIN that nothing leads to yet.
basic_block add_block (basic_block after, class loop *within);

} // namespace switchlower

#endif
