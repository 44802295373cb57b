// Spells out libstdc++'s comparisons of std::string and std::string_view with
// literals, which would be inlined only in part, and cloned out of recognition:
//
//   s == "abc"    becomes    s.size () == 3 && !memcmp (s.data (), "abc", 3)
//
// A row of a constant table is measured by strlen, which goes with its search.

#include "core/cost/tuning.h"

#include "gcc/analysis/permissions.h"
#include "gcc/strings/library.h"
#include "gcc/strings/pass.h"
#include "gcc/support/builder.h"
#include "gcc/support/records.h"
#include "gcc/support/walks.h"

namespace switchlower::strings
{
namespace
{

// Blocks that only end temporaries may lie between two comparisons.
constexpr int most_blocks_between = 2;

// The chance that the strings are equal, by the branch that follows.
profile_probability
chance_of_equal (const library_comparison &found)
{
  basic_block block = gimple_bb (found.call);
  const auto *test
      = dyn_cast<gcond *> (gsi_stmt (gsi_last_nondebug_bb (block)));
  if (test == nullptr || gimple_cond_lhs (test) != gimple_call_lhs (found.call))
    return profile_probability::even ();
  const bool holds = (gimple_cond_code (test) == NE_EXPR) == found.if_equal;
  return find_taken_edge (block,
                          constant_boolean_node (holds, boolean_type_node))
      ->probability;
}

void
remove_statement (gimple *statement)
{
  gimple_stmt_iterator at = gsi_for_stmt (statement);
  unlink_stmt_vdef (statement);
  gsi_remove (&at, true);
  if (tree memory = gimple_vdef (statement))
    release_ssa_name (memory);
}

// Two stores, which are dead if the comparison was the view's only use.
void
inline_constructor (gimple *constructor, const string_parts &literal)
{
  if (gimple_bb (constructor) == nullptr || stmt_ends_bb_p (constructor)
      || gimple_call_lhs (constructor) != NULL_TREE)
    return;
  const string_parts view
      = *members_of (TREE_OPERAND (gimple_call_arg (constructor, 0), 0));
  gimple_stmt_iterator at = gsi_for_stmt (constructor);
  for (const auto &[field, value] : { std::pair (view.data, literal.data),
                                      std::pair (view.size, literal.size) })
    gsi_insert_before (&at, gimple_build_assign (field, unshare_expr (value)),
                       GSI_SAME_STMT);
  remove_statement (constructor);
}

void
expand (const library_comparison &found)
{
  const profile_probability equal = chance_of_equal (found);
  // A measured chance is shared out; a guess or a hint has to stay legible.
  const profile_probability same_size
      = equal.reliable_p () ? equal + equal.invert ().apply_scale (1, 4)
                            : equal;
  const profile_probability same_bytes
      = equal.reliable_p () ? equal / same_size : equal;

  tree result = gimple_call_lhs (found.call);
  basic_block head = gimple_bb (found.call);
  edge onward = split_block (head, found.call);
  builder code (head, gimple_location (found.call));
  basic_block join = onward->dest;
  remove_edge (onward);
  reset_debug_uses (found.call);
  remove_statement (found.call);

  join->count = profile_count::zero ();
  const auto require = [&] (tree left, tree right, profile_probability chance) {
    basic_block next = code.new_block ();
    code.add (gimple_build_cond (EQ_EXPR, left, right, NULL_TREE, NULL_TREE));
    code.link (next, EDGE_TRUE_VALUE, chance);
    code.link (join, EDGE_FALSE_VALUE, chance.invert ());
    code.move_to (next);
  };
  tree data = code.compute (found.subject.data);
  tree size = found.literal.size != NULL_TREE
                  ? found.literal.size
                  : code.call (builtin_decl_explicit (BUILT_IN_STRLEN),
                               { found.literal.data });
  require (code.compute (found.subject.size), size, same_size);
  // An empty view's data may be null, which memcmp must not be given.
  if (!integer_zerop (size))
    require (code.call (builtin_decl_explicit (BUILT_IN_MEMCMP),
                        { data, found.literal.data, size }),
             integer_zero_node, same_bytes);
  basic_block same = code.jump (join)->src;

  reset_flow_sensitive_info (result);
  gphi *merge = create_phi_node (result, join);
  for (edge arriving : join->preds)
    add_phi_arg (merge,
                 build_int_cst (TREE_TYPE (result),
                                (arriving->src == same) == found.if_equal),
                 arriving, UNKNOWN_LOCATION);
  if (found.constructor != nullptr)
    inline_constructor (found.constructor, found.literal);
}

// Views are passed in temporaries, which say nothing about their source.
bool
may_share_subject (const library_comparison &a, const library_comparison &b)
{
  const auto object = [] (tree operand) {
    return TREE_CODE (operand) == ADDR_EXPR ? TREE_OPERAND (operand, 0)
                                            : operand;
  };
  // With -g, a variable may be its own origin.
  const auto is_copy = [] (tree view) {
    return VAR_P (view)
           && (DECL_ARTIFICIAL (view) || DECL_ORIGIN (view) != view);
  };
  return operand_equal_p (object (a.operand), object (b.operand), 0)
         || (is_copy (object (a.operand)) && is_copy (object (b.operand)));
}

// Whether LATER is the next test after EARLIER in one chain.
bool
follows (const library_comparison &later, const library_comparison &earlier)
{
  basic_block block = gimple_bb (later.call);
  for (int i = 0; i <= most_blocks_between && single_pred_p (block); ++i)
    if (block = single_pred (block); block == gimple_bb (earlier.call))
      return true;
  return false;
}

// Whether the loop around FOUND has no effect, once its comparisons are known.
bool
is_in_search (const library_comparison &found)
{
  const class loop *around = gimple_bb (found.call)->loop_father;
  if (loop_outer (around) == nullptr || around->inner != nullptr)
    return false;
  calculate_dominance_info (CDI_DOMINATORS);
  const std::vector<gimple *> body = statements_of (around);
  return std::all_of (body.begin (), body.end (), [] (gimple *each) {
    auto *call = dyn_cast<gcall *> (each);
    return gimple_vdef (each) == NULL_TREE || gimple_clobber_p (each)
           || (call != nullptr && as_library_comparison (call, true));
  });
}

// Spells out the comparisons that READER may then lower.
bool
spell_out (function *fn, lowering reader)
{
  const bool for_size = optimize_function_for_size_p (fn) != OPTIMIZE_SIZE_NO;
  const bool is_search = reader == lowering::search;
  const settings options
      = permissions (nullptr, { lowering::strings, reader }, for_size)
            .in_force ();
  if (!options.allows (lowering::strings) || !options.allows (reader)
      || options.clamps_loads || !options.data_tables
      || (is_search && for_size))
    return false;
  const bool is_forced = options.forces (lowering::strings);
  const bool only_chains = for_size && !is_forced;
  const std::size_t fewest = is_forced  ? tuning::fewest_literals
                             : for_size ? tuning::fewest_to_spell_out_for_size
                                        : tuning::fewest_to_spell_out;
  std::vector<std::vector<library_comparison>> runs;
  for (gcall *call : calls_in_order ())
    if (const auto found = as_library_comparison (call, is_search);
        found && (!is_search || is_in_search (*found)))
      {
        const auto run
            = std::find_if (runs.rbegin (), runs.rend (), [&] (auto &other) {
                return may_share_subject (*found, other.back ())
                       && (!only_chains || follows (*found, other.back ()));
              });
        (run != runs.rend () ? *run : runs.emplace_back ()).push_back (*found);
      }

  bool changed = false;
  for (const std::vector<library_comparison> &run : runs)
    if ((is_search || run.size () >= fewest)
        && !is_turned_off (run.front ().call))
      {
        record_lowered ("string-calls", source_site (run.front ().call),
                        { lowering::strings }, {});
        free_dominance_info (CDI_DOMINATORS);
        std::for_each (run.begin (), run.end (), expand);
        changed = true;
      }
  if (!changed)
    return false;
  mark_virtual_operands_for_renaming (cfun);
  update_ssa (TODO_update_ssa_only_virtuals);
  cleanup_tree_cfg ();
  free_dominance_info (CDI_DOMINATORS);
  return true;
}

} // namespace

bool
may_use_library (function *fn)
{
  return gimple_in_ssa_p (fn) && lang_GNU_CXX () && optimize != 0
         && optimize_debug == 0;
}

void
spell_out_library (function *fn)
{
  if (spell_out (fn, lowering::strings))
    cgraph_edge::rebuild_edges ();
}

void
spell_out_searches (function *fn)
{
  if (may_search_tables (fn))
    spell_out (fn, lowering::search);
}

} // namespace switchlower::strings
