// Decides which loops skip, and says why the others do not.

#include "core/cost/tuning.h"
#include "core/text/loops.h"

#include "gcc/analysis/permissions.h"
#include "gcc/analysis/unset.h"
#include "gcc/loops/emit.h"
#include "gcc/loops/skip.h"
#include "gcc/loops/stop_tests.h"
#include "gcc/loops/unrolled.h"
#include "gcc/support/records.h"
#include "gcc/support/scanning.h"
#include "gcc/support/simple_pass.h"
#include "gcc/support/walks.h"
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
loads_in_loops ()
{
  std::vector<gassign *> loads;
  for (basic_block block : blocks_in_order ())
    for (auto at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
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
                                allowed.against (resource::hidden_values),
                                allowed.against (resource::selects) })
    if (against != nullptr)
      return against->cause + " rules it out";
  const architecture arch = current_architecture ();
  if (!arch.cpu.vector_match && !arch.skips_by_words)
    return "no vector registers may be used here";
  if (options.forces (lowering::skip))
    return {};
  // No mispredicted branch is saved, so a wrong guess would cost too much.
  if (arch.skips_by_words && profile_status_for_fn (cfun) != PROFILE_READ)
    return "with no vector registers, skipping needs a profile or force=skip";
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

// Whether the loop itself handles the characters beyond ASCII.  One that leaves
// at them was written as a quick way through runs of the others.
bool
decodes (const scanner &loop, const skip_plan &planned)
{
  const std::set<basic_block> stepping (loop.blocks.begin (),
                                        loop.blocks.end ());
  return planned.repeated_stop
         && planned.repeated_stop->compared == relation::less
         && gimple_bb (loop.load)->loop_father->num_nodes > stepping.size ();
}

struct planned_loop
{
  scanner loop;
  skip_plan plan;
  bool is_forced;
  // The loop that has to be rolled up first.
  std::optional<unrolled_loop> unrolled{};
};

struct refusal
{
  gassign *load;
  std::string reason;
  bool is_scanner;
};

using refusals = std::vector<refusal>;

// The plan for LOOP, or why it is to stay.
std::variant<planned_loop, std::string>
plan_for (scanner loop, bool is_forced)
{
  const architecture arch = current_architecture ();
  loop.problem.may_shuffle = arch.byte_shuffle_builtin != nullptr;
  if (arch.skips_by_words)
    loop.problem.start = first_vector::aligned;
  std::optional<skip_plan> plan = arch.skips_by_words
                                      ? plan_word_skip (loop.problem, arch.cpu)
                                      : plan_skip (loop.problem, arch.cpu);
  if (!plan)
    return "words cannot be used for " + summary (loop.problem);
  skip_plan &planned = *plan;
  if (!planned.is_better () && !is_forced)
    return "skipping " + summary (loop.problem) + " would take "
           + comparison (planned);
  if (decodes (loop, planned) && !loop.problem.stepping_share && !is_forced)
    return "it decodes characters beyond ASCII, and would lose on text that is "
           "made of them; a profile or force=skip overrides this";
  if (const auto flaw = find_flaw (loop.problem.stops, planned.test))
    fatal_error (gimple_location (loop.load),
                 "switchlower could not prove its test for this loop: it is "
                 "wrong for the byte %u",
                 *flaw);
  return planned_loop{ std::move (loop), std::move (planned), is_forced };
}

std::variant<std::vector<planned_loop>, refusal>
consider (gassign *load, bool is_rolled_up)
{
  const source_site site = source_of (load);
  if (const std::string off = turned_off_by (site); !off.empty ())
    return refusal{ load, off + " rules it out", false };
  const permissions allowed (site.stmt, { lowering::skip }, false);
  if (std::string reason = objection (load, allowed); !reason.empty ())
    return refusal{ load, std::move (reason), false };
  auto found = read_scanners (
      load, !is_rolled_up && !current_architecture ().skips_by_words);
  if (const auto *reason = std::get_if<const char *> (&found))
    return refusal{ load, *reason, false };
  // As written, it has one test for each byte.
  if (is_rolled_up)
    std::get<std::vector<scanner>> (found).front ().problem.branches = 1;
  std::vector<planned_loop> planned;
  std::string reason;
  for (scanner &loop : std::get<std::vector<scanner>> (found))
    if (auto outcome = plan_for (std::move (loop),
                                 allowed.in_force ().forces (lowering::skip));
        std::holds_alternative<planned_loop> (outcome))
      planned.push_back (std::get<planned_loop> (std::move (outcome)));
    else if (reason.empty ())
      reason = std::get<std::string> (std::move (outcome));
  if (planned.empty ())
    return refusal{ load, std::move (reason), true };
  return planned;
}

// The loops that run most keep theirs.
void
ration (std::vector<planned_loop> &skipped, refusals &left)
{
  const auto rank = [] (const planned_loop &p) {
    return std::pair (p.is_forced,
                      gimple_bb (p.loop.load)->count.to_frequency (cfun));
  };
  if (skipped.size () > tuning::most_skips)
    std::stable_sort (
        skipped.begin (), skipped.end (),
        [&] (const auto &a, const auto &b) { return rank (a) > rank (b); });
  for (; skipped.size () > tuning::most_skips && !skipped.back ().is_forced;
       skipped.pop_back ())
    left.push_back (
        { skipped.back ().loop.load,
          "the function would grow so much as to be slow to compile; "
          "force=skip overrides this",
          true });
}

// The plans for LOAD.  If its loop is unrolled, they are for that loop rolled
// up, which no other plan may see, since it may yet stay as it is.
std::variant<std::vector<planned_loop>, refusal>
consider_rolling (gassign *load)
{
  const std::optional<unrolled_loop> unrolled = read_unrolled (load);
  if (!unrolled)
    return consider (load, false);
  const std::function<void ()> undo = roll_up (*unrolled);
  auto outcome = consider (load, true);
  undo ();
  if (auto *all = std::get_if<std::vector<planned_loop>> (&outcome))
    all->front ().unrolled = unrolled;
  return outcome;
}

// Whether the tests of LOOP have a say in which way leads from FORK to JOIN.
bool
is_decided_by (const scanner &loop, basic_block fork, basic_block join)
{
  basic_block reading = gimple_bb (loop.load);
  const auto is_after = [&] (edge arriving) {
    return dominated_by_p (CDI_DOMINATORS, arriving->src, reading);
  };
  return std::count (loop.blocks.begin (), loop.blocks.end (), fork) > 0
         || (dominated_by_p (CDI_DOMINATORS, reading, fork)
             && std::any_of (begin (join->preds), end (join->preds), is_after));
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
             summary (loop.problem).c_str (), listing (plan).c_str ());
}

void
report_left (gassign *load, const std::string &reason)
{
  switchlower::report_left (kind, source_of (load), "byte loop left as it is",
                            reason);
}

// Once for each loop, however many bytes it reads.  The load that came nearest
// to a skip has the best reason.
void
report (const std::vector<planned_loop> &skipped, refusals left)
{
  std::stable_partition (left.begin (), left.end (),
                         [] (const refusal &r) { return r.is_scanner; });
  std::set<const class loop *> explained;
  for (const planned_loop &planned : skipped)
    {
      explained.insert (gimple_bb (planned.loop.load)->loop_father);
      report_skipped (planned.loop, planned.plan);
    }
  // GCC's tree has no entry for a loop with several ways in.
  for (const auto &[load, reason, is_scanner] : left)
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
  const std::vector<gassign *> loads = loads_in_loops ();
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
        auto outcome = consider_rolling (load);
        if (auto *all = std::get_if<std::vector<planned_loop>> (&outcome))
          for (planned_loop &planned : *all)
            {
              taken.insert (planned.loop.blocks.begin (),
                            planned.loop.blocks.end ());
              skipped.push_back (std::move (planned));
            }
        else
          left.push_back (std::get<refusal> (std::move (outcome)));
      }
  ration (skipped, left);
  for (const planned_loop &planned : skipped)
    if (planned.unrolled)
      {
        roll_up (*planned.unrolled);
        finish_rolling (*planned.unrolled);
      }
  if (dump_enabled_p () || is_recording ())
    report (skipped, std::move (left));
  if (skipped.empty ())
    return;

  excuse_unset_variables ([&] (basic_block fork, basic_block join) {
    return std::any_of (skipped.begin (), skipped.end (), [&] (auto &planned) {
      return is_decided_by (planned.loop, fork, join);
    });
  });
  free_dominance_info (CDI_DOMINATORS);
  free_numbers_of_iterations_estimates (fn);
  for (const planned_loop &planned : skipped)
    if (!planned.plan.test.in_words && !planned.loop.by_state)
      join_stop_tests (planned.loop);
  for (auto &[loop, plan, is_forced, unrolled] : skipped)
    {
      // A block that may be skipped cannot be relied on to mark a change.
      if (taken.count (loop.quiet_from) > 0)
        loop.quiet_from = nullptr;
      emit_skip (loop, plan);
    }
  tidy_function (false);
}

} // namespace switchlower::loops
