#include "gcc/switch/read.h"
#include "gcc/support/keys.h"
#include "gcc/switch/families.h"

namespace switchlower
{
namespace
{

// Numbers the arms in the order of their first piece, leaving out those that no
// key reaches.  Until then an arm is the index of its block.
void
number_arms (switch_site &site, arm_id default_block)
{
  std::unordered_map<arm_id, edge> edges;
  for (edge e : gimple_bb (site.stmt)->succs)
    edges.emplace (e->dest->index, e);
  std::unordered_map<arm_id, arm_id> numbers;
  for (piece &p : site.problem.pieces)
    {
      const auto [found, is_new] = numbers.try_emplace (p.arm, numbers.size ());
      if (is_new)
        site.entries.push_back (edges.at (p.arm));
      p.arm = found->second;
    }
  site.problem.arms.resize (numbers.size ());
  if (const auto found = numbers.find (default_block); found != numbers.end ())
    site.problem.default_arm = found->second;
  // Where the cases cover the index, GCC has made one of them the default.
  const auto gaps = std::count_if (
      site.problem.pieces.begin (), site.problem.pieces.end (),
      [&] (const piece &p) { return p.arm == site.problem.default_arm; });
  if (gaps == 1
      && std::any_of (site.problem.pieces.begin (), site.problem.pieces.end (),
                      [&] (const piece &p) {
                        return p.arm == site.problem.default_arm
                               && p.low == p.high;
                      }))
    site.problem.default_arm.reset ();
}

} // namespace

bool
is_never_reached (basic_block block)
{
  return EDGE_COUNT (block->succs) == 0 && bb_seq (block) != nullptr
         && gimple_seq_unreachable_p (bb_seq (block));
}

switch_site
read_cases (gswitch *stmt, const index_facts &index)
{
  const key_space &space = index.space;
  const auto arm_of = [] (tree label) {
    basic_block block = label_to_block (cfun, CASE_LABEL (label));
    return is_never_reached (block) ? unreachable_arm
                                    : static_cast<arm_id> (block->index);
  };
  std::vector<piece> cases;
  cases.reserve (gimple_switch_num_labels (stmt));
  for (unsigned i = 1; i < gimple_switch_num_labels (stmt); ++i)
    {
      tree label = gimple_switch_label (stmt, i);
      tree high = CASE_HIGH (label) != NULL_TREE ? CASE_HIGH (label)
                                                 : CASE_LOW (label);
      cases.push_back ({ space.flip (pattern_of (CASE_LOW (label), space.bits)),
                         space.flip (pattern_of (high, space.bits)),
                         arm_of (label) });
    }

  switch_site site;
  site.stmt = stmt;
  site.problem.space = space;
  const arm_id otherwise = arm_of (gimple_switch_default_label (stmt));
  site.problem.pieces = fold_cases (space, cases, otherwise, index.possible);
  if (site.problem.pieces.empty ())
    {
      // The switch itself is never reached, so any arm will do.
      site.problem.space.may_be_set = ~key{ 0 };
      site.problem.pieces.push_back (
          { 0, low_bits (space.bits),
            static_cast<arm_id> (
                gimple_switch_default_bb (cfun, stmt)->index) });
    }
  number_arms (site, otherwise);
  return site;
}

switch_site
read_switch (gswitch *stmt, const index_facts &index, const loop_survey &loops,
             const settings &options, const machine &cpu)
{
  switch_site site = read_cases (stmt, index);
  evidence known = gather_evidence (stmt, site.entries);
  known.may_guess = options.allows (lowering::guess);
  site.problem.loop = read_loop (stmt, known, loops);
  for (edge entry : site.entries)
    if (single_pred_p (entry->dest))
      for (auto i = gsi_start_nondebug_after_labels_bb (entry->dest);
           !gsi_end_p (i); gsi_next_nondebug (&i))
        site.problem.arm_statements
            += estimate_num_insns (gsi_stmt (i), &eni_size_weights);
  assign_weights (site.problem, known);
  if (options.allows (lowering::lookup))
    find_families (site, cpu, options);
  return site;
}

} // namespace switchlower
