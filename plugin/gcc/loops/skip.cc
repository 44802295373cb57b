// Decides which loops skip, and says why the others do not.

#include "core/text/loops.h"

#include "gcc/analysis/permissions.h"
#include "gcc/loops/emit.h"
#include "gcc/loops/skip.h"
#include "gcc/support/records.h"
#include "gcc/support/scanning.h"
#include "gcc/support/simple_pass.h"
#include "gcc/target/target.h"

namespace switchlower::loops
{
namespace
{

bool
is_byte_load (const gimple *stmt)
{
  if (!gimple_assign_load_p (stmt))
    return false;
  tree name = gimple_assign_lhs (stmt);
  return TREE_CODE (name) == SSA_NAME && is_word (TREE_TYPE (name))
         && TYPE_PRECISION (TREE_TYPE (name)) == BITS_PER_UNIT;
}

// Dominators first, so that of two loads of one byte the earlier gets the skip.
std::vector<gassign *>
loads_in_loops (function *fn)
{
  std::vector<int> order (n_basic_blocks_for_fn (fn));
  order.resize (pre_and_rev_post_order_compute (nullptr, order.data (), false));
  std::vector<gassign *> loads;
  for (const int index : order)
    for (auto at = gsi_start_bb (BASIC_BLOCK_FOR_FN (fn, index));
         !gsi_end_p (at); gsi_next (&at))
      if (is_byte_load (gsi_stmt (at)))
        loads.push_back (as_a<gassign *> (gsi_stmt (at)));
  if (loads.empty ())
    return loads;

  const bool keeps_marks
      = loops_state_satisfies_p (LOOPS_HAVE_MARKED_IRREDUCIBLE_REGIONS);
  mark_irreducible_loops ();
  if (!keeps_marks)
    loops_state_clear (LOOPS_HAVE_MARKED_IRREDUCIBLE_REGIONS);
  const auto runs_once = [] (const gassign *load) {
    basic_block block = gimple_bb (load);
    return loop_depth (block->loop_father) == 0
           && (block->flags & BB_IRREDUCIBLE_LOOP) == 0;
  };
  loads.erase (std::remove_if (loads.begin (), loads.end (), runs_once),
               loads.end ());
  return loads;
}

// A load that GCC has moved has no line, but a test near it has.
source_site
source_of (gassign *load)
{
  for (auto at = gsi_for_stmt (load); !gsi_end_p (at); gsi_next_nondebug (&at))
    if (gimple_has_location (gsi_stmt (at)))
      return source_site (gsi_stmt (at));
  source_site site (load);
  site.location = DECL_SOURCE_LOCATION (current_function_decl);
  return site;
}

// Why the surroundings of LOAD rule a skip out, or nothing.
std::string
objection (const gassign *load, const permissions &allowed)
{
  const settings &options = allowed.in_force ();
  if (!options.allows (lowering::skip)
      && allowed.against (lowering::skip) == nullptr)
    return "skipping needs -O2";
  for (const limit *against : { allowed.against (lowering::skip),
                                allowed.against (resource::wide_reads),
                                allowed.against (resource::data_tables),
                                allowed.against (resource::unclamped_loads),
                                allowed.against (resource::selects) })
    if (against != nullptr)
      return against->cause + " rules it out";
  if (!current_architecture ().cpu.vector_match)
    return "no vector registers may be used here";
  if (options.forces (lowering::skip))
    return {};
  basic_block block = gimple_bb (load);
  if (optimize_function_for_size_p (cfun) != OPTIMIZE_SIZE_NO
      || probably_never_executed_bb_p (cfun, block))
    return "this code is cold, or optimized for size";
  const HOST_WIDE_INT most_rounds
      = get_likely_max_loop_iterations_int (block->loop_father);
  if (most_rounds >= 0 && most_rounds < 2 * HOST_WIDE_INT{ vector_bytes })
    return "it goes round only a few times";
  return {};
}

struct planned_loop
{
  scanner loop;
  skip_plan plan;
  bool is_forced;
};

using refusals = std::vector<std::pair<gassign *, std::string>>;

// The plan for the loop around LOAD, or why it is to stay.
std::variant<planned_loop, std::string>
plan_for (gassign *load)
{
  const source_site site = source_of (load);
  if (const std::string off = turned_off_by (site); !off.empty ())
    return off + " rules it out";
  const permissions allowed (site.stmt, { lowering::skip }, false);
  if (std::string reason = objection (load, allowed); !reason.empty ())
    return reason;
  auto found = read_scanner (load);
  if (const auto *reason = std::get_if<const char *> (&found))
    return *reason;
  auto &loop = std::get<scanner> (found);
  skip_plan planned = plan_skip (loop.problem, current_architecture ().cpu);
  const bool is_forced = allowed.in_force ().forces (lowering::skip);
  if (!planned.is_better () && !is_forced)
    return "skipping " + summary (loop.problem) + " would take "
           + comparison (planned);
  if (const auto flaw = find_flaw (loop.problem.stops, planned.test))
    fatal_error (gimple_location (load),
                 "switchlower could not prove its test for this loop: it is "
                 "wrong for the byte %u",
                 *flaw);
  return planned_loop{ std::move (loop), std::move (planned), is_forced };
}

// Each skip adds some fifty statements, and GCC's later passes take more than
// linear time in a function's size.  The loops that run most keep theirs.
void
ration (std::vector<planned_loop> &skipped, refusals &left)
{
  constexpr std::size_t most_skips = 16;
  const auto rank = [] (const planned_loop &p) {
    return std::pair (p.is_forced,
                      gimple_bb (p.loop.load)->count.to_frequency (cfun));
  };
  if (skipped.size () > most_skips)
    std::stable_sort (
        skipped.begin (), skipped.end (),
        [&] (const auto &a, const auto &b) { return rank (a) > rank (b); });
  for (; skipped.size () > most_skips && !skipped.back ().is_forced;
       skipped.pop_back ())
    left.emplace_back (
        skipped.back ().loop.load,
        "the function would grow so much as to be slow to compile; "
        "force=skip overrides this");
}

constexpr const char *kind = "loop";

void
report_skipped (const scanner &loop, const skip_plan &plan)
{
  const source_site site = source_of (loop.load);
  record_lowered (kind, site, { lowering::skip },
                  site_prices{ plan.price, { plan.cycles_as_written, 0 } });
  if (dump_enabled_p ())
    dump_printf_loc (MSG_OPTIMIZED_LOCATIONS,
                     dump_user_location_t::from_location_t (site.location),
                     "byte loop lowered as skip, over %s: %s\n",
                     summary (loop.problem).c_str (),
                     comparison (plan).c_str ());
  if (dump_file != nullptr)
    fprintf (dump_file, ";; lowered as skip: %s\n%s\n",
             summary (loop.problem).c_str (), listing (plan.test).c_str ());
}

void
report_left (gassign *load, const std::string &reason)
{
  const source_site site = source_of (load);
  record_left (kind, site, reason);
  if (dump_enabled_p ())
    dump_printf_loc (MSG_MISSED_OPTIMIZATION,
                     dump_user_location_t::from_location_t (site.location),
                     "byte loop left as it is: %s\n", reason.c_str ());
}

// Once for each loop, however many bytes it reads.
void
report (const std::vector<planned_loop> &skipped, const refusals &left)
{
  std::set<const class loop *> explained;
  for (const planned_loop &planned : skipped)
    {
      explained.insert (gimple_bb (planned.loop.load)->loop_father);
      report_skipped (planned.loop, planned.plan);
    }
  // GCC's tree has no entry for a loop with several ways in.
  for (const auto &[load, reason] : left)
    if (basic_block block = gimple_bb (load);
        explained.insert (block->loop_father).second
        || (block->flags & BB_IRREDUCIBLE_LOOP) != 0)
      report_left (load, reason);
}

} // namespace

bool
has_loops (function *fn)
{
  return optimize > 0 && loops_for_fn (fn) != nullptr;
}

void
skip_runs (function *fn)
{
  const std::vector<gassign *> loads = loads_in_loops (fn);
  if (loads.empty ())
    return;
  calculate_dominance_info (CDI_DOMINATORS);
  renumber_gimple_stmt_uids (fn);

  // All are read before any is emitted, so that the SSA form has to be repaired
  // only once.
  std::vector<planned_loop> skipped;
  refusals left;
  std::unordered_set<basic_block> taken;
  for (gassign *load : loads)
    if (taken.count (gimple_bb (load)) == 0)
      {
        auto outcome = plan_for (load);
        if (auto *planned = std::get_if<planned_loop> (&outcome))
          {
            taken.insert (planned->loop.blocks.begin (),
                          planned->loop.blocks.end ());
            skipped.push_back (std::move (*planned));
          }
        else
          left.emplace_back (load, std::get<std::string> (std::move (outcome)));
      }
  ration (skipped, left);
  if (dump_enabled_p () || is_recording ())
    report (skipped, left);
  if (skipped.empty ())
    return;

  free_dominance_info (CDI_DOMINATORS);
  free_numbers_of_iterations_estimates (fn);
  for (auto &[loop, plan, is_forced] : skipped)
    {
      // A block that may be skipped cannot be relied on to mark a change.
      if (taken.count (loop.quiet_from) > 0)
        loop.quiet_from = nullptr;
      emit_skip (loop, plan);
    }
  tidy_function (false);
}

} // namespace switchlower::loops
