#include "core/cost/tuning.h"
#include "core/search/stock.h"

#include "gcc/analysis/loop.h"
#include "gcc/support/marks.h"
#include "gcc/support/options.h"
#include "gcc/support/simple_pass.h"
#include "gcc/switch/emit.h"
#include "gcc/switch/identity.h"
#include "gcc/switch/known_plans.h"
#include "gcc/switch/pass.h"
#include "gcc/switch/read.h"
#include "gcc/switch/reclaim.h"
#include "gcc/switch/report.h"
#include "gcc/switch/respell.h"
#include "gcc/switch/retested.h"
#include "gcc/switch/structs.h"
#include "gcc/target/target.h"

namespace switchlower
{
namespace
{

enum class occasion
{
  early,
  // With the tests that lead to each switch to learn from.
  optimising,
  plain
};

// Whether ROOT leaves the optimiser far fewer branches than STMT has labels.
bool
spares_later_passes (const node &root, const gswitch *stmt)
{
  return count_branches (root) * tuning::labels_per_early_branch
         < gimple_switch_num_labels (stmt);
}

// Whether the options for STMT ask for something that GCC's code would not
// give.
bool
has_own_wishes (const gswitch *stmt)
{
  // GCC subtracts the lowest case in the index's own type, which may trap.
  if (TYPE_OVERFLOW_TRAPS (TREE_TYPE (gimple_switch_index (stmt))))
    return true;
  const settings wishes = settings_for (stmt);
  const lowering_set gccs_means
      = comparisons () | lowering_set{ lowering::table, lowering::mask };
  return !(wishes.disabled & gccs_means).empty () || wishes.density_percent
         || wishes.median != median_rule::tuned
         || !wishes.table_section.empty ();
}

// Why GCC should lower one of the function's SWITCHES after all, if it should.
std::string
reason_to_leave (const gswitch *stmt, const switch_problem &problem,
                 const permissions &allowed, const plan &chosen,
                 std::size_t switches)
{
  const settings &options = allowed.in_force ();
  if (const limit *against = allowed.against (resource::new_branches))
    return against->cause + " has to see the decisions that GCC would make";
  // Only GCC knows where it would make a table.
  if (const limit *against = allowed.against (resource::new_jump_tables);
      against != nullptr && chosen.uses.has (lowering::table))
    return against->cause + " rules out a table of our making";
  if (!(chosen.uses & options.forced).empty () || has_own_wishes (stmt))
    return {};
  if (switches >= tuning::crowded_function
      && count_branches (*chosen.root) > tuning::branches_in_a_crowd)
    return "the function has so many switches that more tests would make it "
           "slow to compile";
  // For size, GCC threads a state only where it can follow its own tests for
  // free.
  const bool is_state_machine
      = problem.loop.index_is_state
        || std::any_of (problem.families.begin (), problem.families.end (),
                        [] (const family &f) { return f.gives_state; });
  if (options.for_size && is_state_machine)
    return "it is part of a state machine, which GCC makes smaller";
  return {};
}

// Whether GCC's own code for STMT would do as well as PLANNED, and keep to the
// options.  For speed a jump table stays ours, since we go on to improve the
// loop around it, unless the longest path is at stake.
bool
is_as_good_unplanned (const gswitch *stmt, const settings &options,
                      const outcome &planned)
{
  return planned.matched_by_stock && !has_own_wishes (stmt)
         && !planned.chosen.uses.has (lowering::identity)
         && (options.for_size || !planned.chosen.uses.has (lowering::table)
             || current_architecture ().cpu.worst);
}

// What becomes of a switch whose plan is no better than GCC's code.
enum class without_gain
{
  postpone,
  leave,
  lower
};

// Returns false if it postpones STMT, which then stands as it was.
bool
lower (gswitch *stmt, const index_facts &index, const loop_survey &loops,
       const target &platform, occasion when, std::size_t switches,
       without_gain otherwise)
{
  const permissions allowed = permissions_for (stmt);
  const settings &options = allowed.in_force ();
  const switch_site site
      = read_switch (stmt, index, loops, options, platform.cpu);
  outcome planned = plan_once (site.problem, options);
  try_identity (site.problem, options, platform, planned.chosen);
  const node &root = *planned.chosen.root;
  const std::string reason
      = reason_to_leave (stmt, site.problem, allowed, planned.chosen, switches);
  if (when == occasion::early
      && (!reason.empty () || !spares_later_passes (root, stmt)))
    return true;
  if (!reason.empty ())
    {
      report_left (stmt, reason,
                   allowed.against (resource::new_jump_tables) != nullptr
                       ? lift_the_limit
                       : "");
      return true;
    }
  if (otherwise != without_gain::lower
      && is_as_good_unplanned (stmt, options, planned))
    {
      if (otherwise == without_gain::leave)
        report_no_gain (site, allowed, platform, planned);
      return otherwise == without_gain::leave;
    }
  report_plan (site, allowed, platform, planned);
  require_proof (stmt, site.problem, root);
  mark_planned_tests (gimple_location (stmt),
                      options.allows (lowering::thread));
  emit_plan (site, root);
  return true;
}

// GCC lowers _BitInt after our early pass, and itself lowers a switch on one
// that is wider than any key.
bool
is_readable (const gswitch *stmt, occasion when)
{
  tree type = TREE_TYPE (gimple_switch_index (stmt));
  return TYPE_PRECISION (type) <= std::numeric_limits<key>::digits
         && (when != occasion::early || !is_bit_precise (type));
}

bool
is_left_unread (const gswitch *stmt, occasion when)
{
  std::string reason = turned_off_by (source_site (stmt));
  if (!reason.empty ())
    reason += " rules it out";
  else if (!is_readable (stmt, when))
    reason = "its index is too wide";
  if (!reason.empty () && when != occasion::early)
    report_left (stmt, reason);
  return !reason.empty ();
}

bool
has_planned_switches ()
{
  const std::vector<gswitch *> switches = switches_in (cfun);
  return std::any_of (switches.begin (), switches.end (), is_planned);
}

// Those of SWITCHES that are AS_WRITTEN may be left to GCC for want of a gain.
void
lower_all (std::vector<gswitch *> switches, occasion when,
           const std::unordered_set<const gswitch *> &as_written = {})
{
  switches.erase (std::remove_if (switches.begin (), switches.end (),
                                  [when] (const gswitch *stmt) {
                                    return is_left_unread (stmt, when);
                                  }),
                  switches.end ());
  if (switches.empty ())
    return;
  const target platform = current_target ();
  // These need a whole function, so they go before any switch does.
  const std::vector<index_facts> facts
      = read_indexes (switches, when == occasion::optimising, platform.cpu);
  const loop_survey loops;

  const auto lower_one = [&] (std::size_t i, without_gain otherwise) {
    return lower (switches[i], facts[i], loops, platform, when,
                  switches.size (), otherwise);
  };
  std::vector<std::size_t> postponed;
  for (std::size_t i = 0; i < switches.size (); ++i)
    if (!lower_one (i, as_written.count (switches[i]) != 0
                           ? without_gain::postpone
                           : without_gain::lower))
      postponed.push_back (i);
  // GCC's pass takes every switch of a function, and would undo our jumps.
  const without_gain at_last = !postponed.empty () && has_planned_switches ()
                                   ? without_gain::lower
                                   : without_gain::leave;
  for (const std::size_t i : postponed)
    lower_one (i, at_last);
  // A guess orders the tests of its own switch.  The code around keeps the
  // frequencies that GCC gave it, and so its layout and its registers.
  tidy_function (false);
}

} // namespace

// The counts of a profile are matched to the CFG that early passes leave, a
// table in a COMDAT group could not be inlined out of it, and instrumentation
// that is yet to come has to see the switch.
bool
has_huge_switches (function *fn)
{
  return optimize > 0 && optimize_debug == 0 && !counts_paths ()
         && flag_branch_probabilities == 0 && flag_auto_profile == 0
         && flag_sanitize_coverage == 0 && !DECL_COMDAT (fn->decl)
         && DECL_COMDAT_GROUP (fn->decl) == NULL_TREE
         && !switches_in (fn, tuning::huge_switch).empty ()
         && !may_meet_stricter_limits ();
}

void
lower_huge_switches (function *fn)
{
  lower_all (switches_in (fn, tuning::huge_switch), occasion::early);
}

void
lower_optimising (function *fn)
{
  // GCC's code for the others is what they were made from.
  std::unordered_set<const gswitch *> as_written;
  for (const gswitch *stmt : switches_in (fn))
    if (!is_part_of_site (stmt))
      as_written.insert (stmt);
  if (reclaim_converted_switches (fn))
    tidy_function (false);
  // Respelling takes some switches away, and makes others.
  excuse_guarded_variables ();
  respell_as_switches ();
  excuse_guarded_variables ();
  for (gswitch *stmt : switches_in (fn))
    join_struct_stores (stmt);
  lower_all (switches_in (fn), occasion::optimising, as_written);
}

void
lower_plainly (function *fn)
{
  lower_all (switches_in (fn), occasion::plain);
}

bool
may_convert_switches (function *fn)
{
  const std::vector<gswitch *> switches = switches_in (fn);
  return std::none_of (switches.begin (), switches.end (),
                       conversion_would_interfere);
}

bool
has_switches_left (function *fn)
{
  const std::vector<gswitch *> switches = switches_in (fn);
  return !std::all_of (switches.begin (), switches.end (), is_planned);
}

} // namespace switchlower
