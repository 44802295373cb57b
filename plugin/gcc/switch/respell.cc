#include "core/cost/tuning.h"

#include "gcc/switch/respell.h"

#include "gcc/analysis/searches.h"
#include "gcc/support/walks.h"
#include "gcc/switch/two_keys.h"

namespace switchlower
{
namespace
{

void
replace (const candidate &found)
{
  const traced_site &site = found.site;
  bypass (
      site.start.statement (), site.names, found.location, [&] (builder &code) {
        emit_switch (code, site, found.runs, site.key, [&] (std::size_t exit) {
          leave_by (code, site.exits.exits[exit]);
        });
      });
}

bool
replace_search (traced_site &site)
{
  std::vector<key_run> runs = sweep_keys (site);
  if (runs.empty () || !is_table_search (site) || site.exits.exits.size () < 2)
    return false;
  const gimple *test = last_statement (runs.front ().turns.back ()->src);
  const candidate found{
    site, std::move (runs),       lowering::search,
    test, search_location (site), "search of a constant table"
  };
  if (switch_prices switches; decide (found, switches))
    {
      replace (found);
      finish_bypasses ();
    }
  return true;
}

// GCC joins the tests of two ranges, such as those of the letters, into one of
// some bits of KEY.  This is the byte that they were taken from, or null.
tree
byte_behind (tree key)
{
  const auto *mask = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (key));
  if (mask == nullptr || gimple_assign_rhs_code (mask) != BIT_AND_EXPR
      || TREE_CODE (gimple_assign_rhs2 (mask)) != INTEGER_CST)
    return NULL_TREE;
  tree byte = key_behind (gimple_assign_rhs1 (mask));
  return byte != NULL_TREE && TYPE_PRECISION (TREE_TYPE (byte)) <= BITS_PER_UNIT
             ? byte
             : NULL_TREE;
}

// The key of the tree that may start with BLOCK, or null.
tree
root_key (basic_block block)
{
  tree key = key_of (block);
  if (key == NULL_TREE || is_lopsided (block))
    return NULL_TREE;
  std::set<tree> next;
  for (edge out : block->succs)
    if (tree tested = key_of (out->dest))
      next.insert (tested);
  if (tree byte = byte_behind (key); next.count (byte) > 0)
    return byte;
  return next.empty () ? NULL_TREE : key;
}

std::optional<candidate>
read_tree (basic_block block, long &effort, std::list<traced_site> &sites)
{
  tree key = root_key (block);
  if (key == NULL_TREE)
    return {};
  gimple *test = last_statement (block);
  traced_site &site
      = sites.emplace_back (trace_start{ test }, key, nullptr, effort);
  std::vector<key_run> runs = sweep_keys (site);
  const std::set<basic_block> tests = tests_of (runs);
  const bool has_switch
      = std::any_of (tests.begin (), tests.end (), [] (basic_block b) {
          return is_a<gswitch *> (last_statement (b));
        });
  const bool stands_for_more = has_switch || key != key_of (block);
  if (tests.size () < (stands_for_more ? 2 : tuning::fewest_tests_in_tree)
      || site.exits.exits.size () < 2)
    {
      sites.pop_back ();
      return {};
    }
  return candidate{ site,
                    std::move (runs),
                    lowering::if_tree,
                    test,
                    gimple_location (test),
                    "tree of " + std::to_string (tests.size ())
                        + " tests on one integer" };
}

// All are read before any is replaced, so that the SSA form is repaired only
// once.
class tree_reader
{
public:
  void
  read_from (basic_block block)
  {
    if (m_settled.count (block) == 0 && !take_pair (block))
      take_tree (block);
  }

  void
  replace_all () const
  {
    for (const std::function<void ()> &replacement : m_chosen)
      replacement ();
    if (!m_chosen.empty ())
      finish_bypasses ();
  }

private:
  bool
  is_at_hand (const traced_site &site) const
  {
    return m_bypassed.count (site.key) == 0;
  }

  void
  settle (const traced_site &site, bool is_replaced)
  {
    m_settled.insert (site.blocks.begin (), site.blocks.end ());
    if (is_replaced)
      m_bypassed.insert (site.names.begin (), site.names.end ());
  }

  bool
  take_pair (basic_block block)
  {
    const std::optional<key_pair> found
        = read_key_pair (block, m_effort, m_sites, m_tried_for_pair);
    if (!found || !is_at_hand (found->first) || !is_at_hand (found->joined.site)
        || !decide (found->joined, m_switches))
      return false;
    settle (found->first, true);
    settle (found->joined.site, true);
    m_chosen.emplace_back ([pair = *found] { replace_key_pair (pair); });
    return true;
  }

  void
  take_tree (basic_block block)
  {
    const std::optional<candidate> found = read_tree (block, m_effort, m_sites);
    if (!found || !is_at_hand (found->site))
      return;
    const bool is_replaced = decide (*found, m_switches);
    settle (found->site, is_replaced);
    if (is_replaced)
      m_chosen.emplace_back ([tests = *found] { replace (tests); });
  }

  long m_effort = tuning::tracing_steps_for_function;
  switch_prices m_switches;
  std::list<traced_site> m_sites;
  std::set<basic_block> m_settled;
  std::set<basic_block> m_tried_for_pair;
  // A new use of one of these would not be handed its value.
  std::set<tree> m_bypassed;
  std::vector<std::function<void ()>> m_chosen;
};

void
replace_trees ()
{
  calculate_dominance_info (CDI_DOMINATORS);
  tree_reader trees;
  for (basic_block block : blocks_in_order ())
    trees.read_from (block);
  trees.replace_all ();
}

} // namespace

void
respell_as_switches ()
{
  for_each_search (false, replace_search);
  replace_trees ();
}

} // namespace switchlower
