#include "core/cost/tuning.h"

#include "gcc/analysis/loop.h"
#include "gcc/analysis/uses.h"

namespace switchlower
{
namespace
{

// Where a value comes from, through PHIs and conversions.
struct origins
{
  bool round_a_loop = false;
  unsigned constants = 0;
  unsigned loads = 0;
  unsigned computations = 0;
};

origins
origins_of (tree start)
{
  origins found;
  std::vector<tree> names;
  const auto follow = [&] (tree source) {
    if (TREE_CODE (source) != SSA_NAME)
      ++found.constants;
    else if (std::find (names.begin (), names.end (), source) == names.end ())
      names.push_back (source);
  };
  follow (start);
  for (std::size_t i = 0; i < std::min (names.size (), longest_walk); ++i)
    if (gimple *source = SSA_NAME_DEF_STMT (names[i]);
        gimple_code (source) == GIMPLE_PHI)
      {
        found.round_a_loop = found.round_a_loop || starts_loop (source);
        for (unsigned arg = 0; arg < gimple_phi_num_args (source); ++arg)
          follow (gimple_phi_arg_def (source, arg));
      }
    else if (gimple_assign_cast_p (source))
      follow (gimple_assign_rhs1 (source));
    else if (is_gimple_assign (source))
      ++(gimple_assign_load_p (source) ? found.loads : found.computations);
  return found;
}

// Whether INDEX is a field of a node that the loop reaches by following
// pointers.  Unlike a scan of input, such a walk may end at any step.
bool
walks_links (tree index)
{
  if (TREE_CODE (index) != SSA_NAME
      || !gimple_assign_load_p (SSA_NAME_DEF_STMT (index)))
    return false;
  tree object
      = get_base_address (gimple_assign_rhs1 (SSA_NAME_DEF_STMT (index)));
  if (object == NULL_TREE || TREE_CODE (object) != MEM_REF)
    return false;
  const origins node = origins_of (TREE_OPERAND (object, 0));
  return node.round_a_loop && node.loads > 0 && node.computations == 0;
}

bool
is_marked_cold (tree decl)
{
  return decl != NULL_TREE
         && lookup_attribute ("cold", DECL_ATTRIBUTES (decl)) != NULL_TREE;
}

void
note_effects (basic_block block, arm_evidence &arm)
{
  // The loop's own header is no part of an arm.
  if (single_pred_p (block))
    for (auto i = gsi_start_bb (block); !gsi_end_p (i); gsi_next (&i))
      {
        const gimple *stmt = gsi_stmt (i);
        if (const auto *label = dyn_cast<const glabel *> (stmt))
          arm.fails |= is_marked_cold (gimple_label_label (label));
        if (!is_gimple_call (stmt))
          continue;
        arm.calls = true;
        arm.fails |= gimple_call_noreturn_p (stmt)
                     || is_marked_cold (gimple_call_fndecl (stmt));
      }
}

} // namespace

double
share_of (profile_probability probability)
{
  constexpr gcov_type whole = gcov_type{ 1 } << 30;
  return static_cast<double> (probability.apply (whole)) / whole;
}

loop_survey::loop_survey ()
{
  calculate_dominance_info (CDI_DOMINATORS);
  mark_irreducible_loops ();
  loops_state_clear (LOOPS_HAVE_MARKED_IRREDUCIBLE_REGIONS);
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun)
    for (edge e : block->succs)
      for (class loop *left = block->loop_father;
           loop_depth (left) > 0 && e->count ().nonzero_p ()
           && !flow_bb_inside_loop_p (left, e->dest);
           left = loop_outer (left))
        {
          auto &busiest = m_exits[left->num];
          if (std::any_of (busiest.begin (), busiest.end (),
                           [&] (auto &known) { return known.second == block; }))
            continue;
          busiest.emplace (std::find_if (busiest.begin (), busiest.end (),
                                         [&] (auto &known) {
                                           return known.first < block->count;
                                         }),
                           block->count, block);
          busiest.resize (std::min<std::size_t> (busiest.size (), 2));
        }
}

// A loop that also counts its way through data is a scan, whose arms are short
// and would more than double in size if each had a copy of the dispatch.
bool
loop_survey::drives_loop (const gswitch *stmt) const
{
  basic_block block = gimple_bb (stmt);
  // Jump threading often leaves such a loop with more than one way in.
  if (loop_depth (block->loop_father) == 0)
    return (block->flags & BB_IRREDUCIBLE_LOOP) != 0;
  const auto exits = m_exits.find (block->loop_father->num);
  return exits == m_exits.end ()
         || std::none_of (exits->second.begin (), exits->second.end (),
                          [&] (const auto &exit) {
                            return exit.second != block
                                   && exit.first
                                          > block->count.apply_scale (3, 4);
                          });
}

evidence
gather_evidence (const gswitch *stmt, const std::vector<edge> &entries)
{
  basic_block block = gimple_bb (stmt);
  evidence known;
  known.measured = block->count.ipa ().nonzero_p ();
  const bool may_scan = loop_depth (block->loop_father) > 0
                        && !walks_links (gimple_switch_index (stmt));
  const double even = 1.0 / static_cast<double> (entries.size ());
  for (edge e : entries)
    {
      arm_evidence &arm = known.arms.emplace_back ();
      arm.probability
          = e->probability.initialized_p () ? share_of (e->probability) : even;
      arm.leaves_loop
          = may_scan && !flow_bb_inside_loop_p (block->loop_father, e->dest);
      // This takes in [[unlikely]], of which only the probability is left.
      arm.fails = arm.probability < even / 2 && e->dest->count.initialized_p ()
                  && e->dest->count
                         < block->count.apply_scale (1, 2 * entries.size ())
                  && !arm.leaves_loop;
      note_effects (e->dest, arm);
    }
  return known;
}

bool
is_invariant (tree value, basic_block block)
{
  if (loop_depth (block->loop_father) == 0 || TREE_CODE (value) != SSA_NAME)
    return false;
  basic_block source = gimple_bb (SSA_NAME_DEF_STMT (value));
  return source == nullptr
         || !flow_bb_inside_loop_p (block->loop_father, source);
}

loop_facts
read_loop (basic_block block)
{
  return { loop_depth (block->loop_father) > 0 ? loop_role::body
                                               : loop_role::none };
}

loop_facts
read_loop (const gswitch *stmt, const evidence &known, const loop_survey &loops)
{
  loop_facts facts = read_loop (gimple_bb (stmt));
  std::size_t staying = 0;
  // Where going round means calling something first, the loop is a retry.
  bool goes_straight_round = false;
  for (const arm_evidence &arm : known.arms)
    if (!arm.leaves_loop)
      {
        ++staying;
        goes_straight_round = goes_straight_round || !arm.calls;
      }
  if (staying >= tuning::fewest_handlers && loops.drives_loop (stmt))
    facts.role = loop_role::interpreter;
  else if (staying < known.arms.size () && goes_straight_round)
    facts.role = loop_role::scanner;

  const origins index = origins_of (gimple_switch_index (stmt));
  facts.index_is_state = index.round_a_loop && index.constants > 2;
  facts.index_is_invariant
      = is_invariant (gimple_switch_index (stmt), gimple_bb (stmt));
  return facts;
}

} // namespace switchlower
