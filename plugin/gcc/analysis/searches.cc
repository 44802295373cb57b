#include "core/cost/tuning.h"

#include "gcc/analysis/searches.h"

#include "gcc/support/walks.h"

namespace switchlower
{
namespace
{

// Effort: a round of a search is a few tests of one or two integers, and
// libstdc++ has four rounds in one.
constexpr unsigned most_blocks = 64;
constexpr std::size_t most_keys = 3;
constexpr std::size_t most_blocks_above = 4;

// The integers that STATEMENTS use and their loop does not change.
std::vector<tree>
keys_in (const std::vector<gimple *> &statements, const class loop *search)
{
  std::vector<tree> keys;
  for (gimple *stmt : statements)
    for (unsigned i = 0; i < gimple_num_ops (stmt); ++i)
      if (tree operand = gimple_op (stmt, i);
          operand != NULL_TREE && TREE_CODE (operand) == SSA_NAME)
        if (tree key = key_behind (operand);
            key != NULL_TREE && keys.size () < most_keys
            && std::count (keys.begin (), keys.end (), key) == 0)
          if (basic_block home = gimple_bb (SSA_NAME_DEF_STMT (key));
              home == nullptr || !flow_bb_inside_loop_p (search, home))
            keys.push_back (key);
  return keys;
}

// A loop's exit tests are lopsided too, but by other odds than a hint's.
bool
is_hinted (basic_block block)
{
  constexpr double tolerance = 0.001;
  const double chance = chance_of (EDGE_SUCC (block, 0));
  return std::abs (std::max (chance, 1 - chance) - hinted_chance) < tolerance;
}

// From the top down.  GCC copies the test of the first row out of the loop.
std::vector<trace_start>
starts_of (const class loop *search)
{
  std::vector<trace_start> starts;
  for (edge e : search->header->preds)
    if (!flow_bb_inside_loop_p (search, e->src))
      starts.push_back ({ nullptr, e });
  if (starts.size () != 1 || (starts[0].entry->flags & EDGE_COMPLEX) != 0
      || starts[0].block ()->loop_father != loop_outer (search))
    starts.clear ();

  basic_block block = search->header;
  for (std::size_t climbed = 0; climbed < most_blocks_above; ++climbed)
    {
      block = get_immediate_dominator (CDI_DOMINATORS, block);
      if (block == ENTRY_BLOCK_PTR_FOR_FN (cfun)
          || block->loop_father != loop_outer (search))
        break;
      auto *test
          = safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_nondebug_bb (block)));
      if (test == nullptr)
        continue;
      // The source's own test for a likely key stays ahead.
      if (is_hinted (block))
        break;
      tree tested = gimple_cond_lhs (test);
      gimple *source
          = TREE_CODE (tested) == SSA_NAME ? SSA_NAME_DEF_STMT (tested) : test;
      starts.push_back ({ test });
      if (is_gimple_call (source) && gimple_bb (source) == block)
        starts.push_back ({ source });
    }
  std::reverse (starts.begin (), starts.end ());
  return starts;
}

// A profile may show that the first rows are nearly all that is looked for.
bool
ends_early (const class loop *search, const trace_start &start)
{
  return profile_status_for_fn (cfun) == PROFILE_READ
         && search->header->count < start.block ()->count.apply_scale (2, 1);
}

void
try_loop (class loop *search, bool with_calls, long &effort,
          const std::function<bool (traced_site &)> &replace)
{
  const std::vector<gimple *> statements = statements_of (search);
  if (std::any_of (statements.begin (), statements.end (),
                   [] (gimple *stmt) {
                     return gimple_vdef (stmt) != NULL_TREE
                            && !gimple_clobber_p (stmt);
                   })
      || std::any_of (statements.begin (), statements.end (), is_gimple_call)
             != with_calls)
    return;
  std::vector<tree> keys = keys_in (statements, search);
  if (with_calls)
    keys.insert (keys.begin (), NULL_TREE);
  calculate_dominance_info (CDI_DOMINATORS);
  for (const trace_start &start : starts_of (search))
    for (tree key : keys)
      if (traced_site site (start, key, search, effort);
          ends_early (search, start)
          || ((key == NULL_TREE || site.precedes_start (key))
              && replace (site)))
        return;
}

} // namespace

void
for_each_search (bool with_calls,
                 const std::function<bool (traced_site &)> &replace)
{
  long effort = tuning::tracing_steps_for_function;
  const unsigned count = number_of_loops (cfun);
  for (unsigned number = 1; number < count; ++number)
    if (class loop *search = get_loop (cfun, number);
        search != nullptr && search->header != nullptr
        && search->inner == nullptr && search->num_nodes <= most_blocks)
      try_loop (search, with_calls, effort, replace);
}

bool
is_table_search (const traced_site &site)
{
  return site.reads_table
         && site.most_rounds + 1 >= tuning::fewest_searched_rows;
}

location_t
search_location (const traced_site &site)
{
  for (gimple *stmt : statements_of (site.search))
    if (is_a<gcond *> (stmt) && gimple_has_location (stmt))
      {
        location_t location = gimple_location (stmt);
        for (tree scope = gimple_block (stmt);
             in_system_header_at (location) && scope != NULL_TREE
             && TREE_CODE (scope) == BLOCK;
             scope = BLOCK_SUPERCONTEXT (scope))
          if (inlined_function_outer_scope_p (scope))
            location = BLOCK_SOURCE_LOCATION (scope);
        return location;
      }
  return DECL_SOURCE_LOCATION (current_function_decl);
}

} // namespace switchlower
