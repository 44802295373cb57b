#include <list>

#include "core/cost/tuning.h"
#include "core/search/planner.h"

#include "gcc/switch/respell.h"

#include "gcc/analysis/permissions.h"
#include "gcc/analysis/searches.h"
#include "gcc/support/keys.h"
#include "gcc/support/marks.h"
#include "gcc/support/records.h"
#include "gcc/switch/read.h"
#include "gcc/switch/sweep.h"
#include "gcc/target/target.h"

namespace switchlower
{
namespace
{

// A plan of these alone makes the source's tests in another order, or joins
// them into a bit test, which GCC has already done where they are adjacent.
const lowering_set reorderings{ lowering::tree, lowering::chain,
                                lowering::interval, lowering::rebase,
                                lowering::mask };

struct candidate
{
  traced_site &site;
  std::vector<key_run> runs;
  lowering reader;
  // The statement whose function attributes apply.
  const gimple *test;
  location_t location;
  // "tree of 5 tests"
  std::string title;
};

gimple *
last_statement (basic_block block)
{
  return gsi_stmt (gsi_last_nondebug_bb (block));
}

// What the switches among the tests would take if they were lowered apart.
class switch_prices
{
public:
  double
  cycles (gswitch *stmt, const target &platform)
  {
    const auto [known, is_new] = m_cycles.try_emplace (stmt);
    if (!is_new)
      return known->second;
    if (!m_loops)
      m_loops.emplace ();
    const settings options = permissions_for (stmt).in_force ();
    const switch_site site = read_switch (
        stmt, read_indexes ({ stmt }, false, platform.cpu).front (), *m_loops,
        options, platform.cpu);
    return known->second
           = plan_switch (site.problem, options, platform).chosen.price.cycles;
  }

private:
  std::optional<loop_survey> m_loops;
  std::map<gswitch *, double> m_cycles;
};

// Why FOUND is to stay as it is, or nothing.
std::string
objection (const candidate &found, const permissions &allowed,
           switch_prices &switches)
{
  const settings &options = allowed.in_force ();
  if (const limit *against = allowed.against (found.reader))
    return against->cause + " rules it out";
  if (options.forces (found.reader))
    return {};
  if (options.for_size)
    return "this code is optimized for size";

  const target platform = current_target ();
  const switch_problem problem
      = problem_of (found.site, found.runs, options, platform.cpu);
  const plan best = plan_switch (problem, options, platform).chosen;
  if (const limit *against = allowed.against (resource::new_jump_tables);
      against != nullptr && best.uses.has (lowering::table))
    return against->cause + " rules out a table of our making";
  if (found.reader == lowering::if_tree && (best.uses - reorderings).empty ())
    return "a switch would only make its tests in another order";
  const cost_model model (platform, problem, options);
  const double written
      = cycles_as_written (found.runs, problem, model, [&] (gswitch *stmt) {
          return switches.cycles (stmt, platform);
        });
  if (model.score (best.price)
      >= tuning::clearly_better * model.score ({ written, 0 }))
    return "a switch would not be clearly quicker";
  return {};
}

bool
decide (const candidate &found, switch_prices &switches)
{
  source_site source (found.test);
  source.location = found.location;
  const permissions allowed (source, switch_lowerings () | readers (),
                             optimize_bb_for_size_p (found.site.start.block ())
                                 != OPTIMIZE_SIZE_NO);
  if (!allowed.in_force ().allows (found.reader)
      && allowed.against (found.reader) == nullptr)
    return false;
  const std::string reason = objection (found, allowed, switches);
  const char *kind = found.reader == lowering::search ? "search" : "if-tree";
  if (reason.empty ())
    record_lowered (kind, source, { found.reader }, std::nullopt);
  else
    record_left (kind, source, reason);
  if (!dump_enabled_p ())
    return reason.empty ();
  const auto at = dump_user_location_t::from_location_t (found.location);
  if (reason.empty ())
    dump_printf_loc (MSG_OPTIMIZED_LOCATIONS, at, "%s read as a switch\n",
                     found.title.c_str ());
  else
    dump_printf_loc (MSG_MISSED_OPTIMIZATION, at, "%s left as it is: %s\n",
                     found.title.c_str (), reason.c_str ());
  return reason.empty ();
}

void
emit_switch (builder &code, const candidate &found)
{
  const std::vector<chain_exit> &exits = found.site.exits.exits;
  std::vector<double> shares = exit_shares (found.site, found.runs);
  std::vector<basic_block> arms (exits.size ());
  std::generate (arms.begin (), arms.end (), [&] { return code.new_block (); });
  const auto towards = [&] (std::size_t exit, whole low, whole high) {
    return way{ arms[exit], std::exchange (shares[exit], 0),
                static_cast<std::uint64_t> (low),
                static_cast<std::uint64_t> (high) };
  };
  const std::size_t otherwise = widest_exit (found.site, found.runs);
  std::vector<way> cases;
  for (const key_run &run : found.runs)
    if (run.exit != otherwise)
      cases.push_back (towards (run.exit, run.low, run.high));

  // A type with a range of its own could not hold every label.
  tree type = TREE_TYPE (found.site.key);
  tree index = found.site.key;
  if (TREE_CODE (type) != INTEGER_TYPE || TREE_TYPE (type) != NULL_TREE)
    {
      index = make_ssa_name (
          integer_type (TYPE_PRECISION (type), !TYPE_UNSIGNED (type)));
      code.add (gimple_build_assign (index, NOP_EXPR, found.site.key));
    }
  code.dispatch (index, cases, towards (otherwise, 0, 0));
  for (std::size_t i = 0; i < exits.size (); ++i)
    {
      code.move_to (arms[i]);
      leave_by (code, exits[i]);
    }
}

void
replace (const candidate &found)
{
  bypass (found.site.start.statement (), found.site.names, found.location,
          [&] (builder &code) { emit_switch (code, found); });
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

// The integer that BLOCK branches on, if any.
tree
key_of (basic_block block)
{
  gimple *last = last_statement (block);
  if (const auto *multiway = safe_dyn_cast<gswitch *> (last))
    return is_planned (multiway) || is_part_of_site (multiway)
               ? NULL_TREE
               : key_behind (gimple_switch_index (multiway));
  return safe_dyn_cast<gcond *> (last) != nullptr
                 && TREE_CODE (gimple_cond_rhs (last)) == INTEGER_CST
             ? key_behind (gimple_cond_lhs (last))
             : NULL_TREE;
}

std::optional<candidate>
read_tree (basic_block block, long &effort, std::list<traced_site> &sites)
{
  tree key = key_of (block);
  if (key == NULL_TREE || is_lopsided (block)
      || std::none_of (begin (block->succs), end (block->succs), [] (edge out) {
           return key_of (out->dest) != NULL_TREE;
         }))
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
  if (tests.size () < (has_switch ? 2 : tuning::fewest_tests_in_tree)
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
void
replace_trees ()
{
  calculate_dominance_info (CDI_DOMINATORS);
  std::vector<int> order (n_basic_blocks_for_fn (cfun));
  order.resize (pre_and_rev_post_order_compute (nullptr, order.data (), false));
  long effort = tuning::tracing_steps_for_function;
  switch_prices switches;
  std::set<basic_block> settled;
  // A new use of one of these would not be handed its value.
  std::set<tree> bypassed;
  std::list<traced_site> sites;
  std::vector<candidate> chosen;
  for (const int index : order)
    if (basic_block block = BASIC_BLOCK_FOR_FN (cfun, index);
        settled.count (block) == 0)
      if (std::optional<candidate> found = read_tree (block, effort, sites);
          found && bypassed.count (found->site.key) == 0)
        {
          settled.insert (found->site.blocks.begin (),
                          found->site.blocks.end ());
          if (!decide (*found, switches))
            continue;
          bypassed.insert (found->site.names.begin (),
                           found->site.names.end ());
          chosen.push_back (std::move (*found));
        }
  std::for_each (chosen.begin (), chosen.end (), replace);
  if (!chosen.empty ())
    finish_bypasses ();
}

} // namespace

void
respell_as_switches ()
{
  for_each_search (false, replace_search);
  replace_trees ();
}

} // namespace switchlower
