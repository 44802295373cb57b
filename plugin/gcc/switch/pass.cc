#include "core/cost/tuning.h"

#include "gcc/analysis/loop.h"
#include "gcc/support/marks.h"
#include "gcc/support/simple_pass.h"
#include "gcc/switch/emit.h"
#include "gcc/switch/identity.h"
#include "gcc/switch/pass.h"
#include "gcc/switch/read.h"
#include "gcc/switch/reclaim.h"
#include "gcc/switch/report.h"
#include "gcc/switch/respell.h"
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

// Why GCC should lower one of the function's SWITCHES after all, if it should.
std::string
reason_to_leave (const switch_problem &problem, const permissions &allowed,
                 const plan &chosen, std::size_t switches)
{
  const settings &options = allowed.in_force ();
  if (const limit *against = allowed.against (resource::new_branches))
    return against->cause + " has to see the decisions that GCC would make";
  // Only GCC knows where it would make a table.
  if (const limit *against = allowed.against (resource::new_jump_tables);
      against != nullptr && chosen.uses.has (lowering::table))
    return against->cause + " rules out a table of our making";
  if (!(chosen.uses & options.forced).empty ())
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

void
lower (gswitch *stmt, const index_facts &index, const loop_survey &loops,
       const target &platform, occasion when, std::size_t switches)
{
  const permissions allowed = permissions_for (stmt);
  const settings &options = allowed.in_force ();
  const switch_site site
      = read_switch (stmt, index, loops, options, platform.cpu);
  outcome planned = plan_switch (site.problem, options, platform);
  try_identity (site.problem, options, platform, planned.chosen);
  const node &root = *planned.chosen.root;
  const std::string reason
      = reason_to_leave (site.problem, allowed, planned.chosen, switches);
  if (when == occasion::early
      && (!reason.empty () || !spares_later_passes (root, stmt)))
    return;
  if (!reason.empty ())
    {
      report_left (stmt, reason,
                   allowed.against (resource::new_jump_tables) != nullptr
                       ? lift_the_limit
                       : "");
      return;
    }
  report_plan (site, allowed, platform, planned);
  require_proof (stmt, site.problem, root);
  emit_plan (site, root);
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

void
lower_all (std::vector<gswitch *> switches, occasion when)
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

  for (std::size_t i = 0; i < switches.size (); ++i)
    lower (switches[i], facts[i], loops, platform, when, switches.size ());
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
  if (reclaim_converted_switches (fn))
    tidy_function (false);
  respell_as_switches ();
  for (gswitch *stmt : switches_in (fn))
    join_struct_stores (stmt);
  lower_all (switches_in (fn), occasion::optimising);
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
