// A chain starts at a comparison, or at a test of the length above one.

#include "core/cost/tuning.h"

#include "gcc/strings/read.h"

#include "gcc/analysis/searches.h"

namespace switchlower::strings
{
namespace
{

// Of the length tests above a comparison, this many are tried as the start.
constexpr std::size_t most_starts = 8;
constexpr unsigned most_blocks_above = 300;
// GCC folds comparisons of up to this many bytes into loads.
constexpr std::size_t widest_folded = 8;

// The integer, if any, that TEST compares with constants and that is no part of
// SUBJECT.  One from further back might be dead here, and then another chain's
// matcher would not hand it over.
tree
tested_length (gimple *test, tree subject)
{
  tree length = NULL_TREE;
  if (const auto *multiway = safe_dyn_cast<gswitch *> (test))
    length = key_behind (gimple_switch_index (multiway), gimple_bb (test));
  else if (safe_dyn_cast<gcond *> (test) != nullptr
           && TREE_CODE (gimple_cond_rhs (test)) == INTEGER_CST)
    length = key_behind (gimple_cond_lhs (test), gimple_bb (test));
  if (length == NULL_TREE || is_literal_test (SSA_NAME_DEF_STMT (length)))
    return NULL_TREE;
  tree source = loaded_address (SSA_NAME_DEF_STMT (length));
  const auto offset
      = source != NULL_TREE ? distance (subject, source) : std::nullopt;
  return offset && *offset <= widest_folded ? NULL_TREE : length;
}

// The tests of one integer that lead to ANCHOR, from the top down.
std::vector<std::pair<gimple *, tree>>
length_tests (gcall *anchor)
{
  std::vector<std::pair<gimple *, tree>> tests;
  basic_block block = gimple_bb (anchor);
  for (unsigned climbed = 0; climbed < most_blocks_above; ++climbed)
    {
      // A chain from above another comparison has been found from that one.
      const std::vector<gimple *> body = statements_of (block);
      if (!std::all_of (body.begin (), body.end (), can_skip)
          || (climbed > 0
              && std::any_of (body.begin (), body.end (), is_literal_test)))
        break;
      block = get_immediate_dominator (CDI_DOMINATORS, block);
      if (block == ENTRY_BLOCK_PTR_FOR_FN (cfun)
          || block->loop_father != gimple_bb (anchor)->loop_father)
        break;
      gimple *test = gsi_stmt (gsi_last_nondebug_bb (block));
      if (tree length = tested_length (test, compared_with_literal (anchor));
          length != NULL_TREE && (tests.empty () || length == tests[0].second))
        tests.emplace_back (test, length);
    }
  std::reverse (tests.begin (), tests.end ());
  tests.resize (std::min (tests.size (), most_starts));
  return tests;
}

// The longest chain of which ANCHOR is the first call.
std::optional<found_chain>
longest_chain (gcall *anchor, long &effort, long hurry)
{
  const auto read_from = [&] (gimple *start, tree length) {
    traced_site site ({ start }, length, nullptr, effort);
    return read_chain (site, anchor, hurry);
  };
  std::optional<found_chain> plain = read_from (anchor, NULL_TREE);
  for (const auto &[test, length] : length_tests (anchor))
    if (std::optional<found_chain> counted = read_from (test, length))
      return plain
                     && count_literals (plain->tests)
                            >= count_literals (counted->tests)
                 ? plain
                 : counted;
  return plain;
}

} // namespace

std::vector<found_chain>
find_chains ()
{
  calculate_dominance_info (CDI_DOMINATORS);
  mark_dfs_back_edges ();
  const long size
      = n_basic_blocks_for_fn (cfun) + num_ssa_names / 2 + tuning::spare_blocks;
  long effort = tuning::reading_steps * size;
  const long hurry = effort - tuning::thorough_reading_steps * size;
  std::vector<found_chain> chains;
  std::set<gimple *> settled;
  for (gcall *anchor : calls_in_order ())
    if (effort > 0 && settled.count (anchor) == 0 && is_literal_test (anchor))
      if (auto found = longest_chain (anchor, effort, hurry))
        {
          for (const auto &[call, bytes] : found->notes.calls)
            settled.insert (call);
          chains.push_back (std::move (*found));
        }
  return chains;
}

std::optional<found_chain>
find_search (traced_site &site)
{
  const std::vector<gimple *> body = statements_of (site.search);
  const auto anchor = std::find_if (body.begin (), body.end (), comparer_of);
  if (anchor == body.end ())
    return std::nullopt;
  std::optional<found_chain> found = read_chain (site, as_a<gcall *> (*anchor));
  return found && is_table_search (site)
                 && count_literals (found->tests)
                        >= tuning::fewest_searched_rows
             ? found
             : std::nullopt;
}

} // namespace switchlower::strings
