#include "core/cost/longest_path.h"
#include "core/text/describe.h"
#include "core/text/print.h"

#include "gcc/support/marks.h"
#include "gcc/switch/families.h"
#include "gcc/switch/report.h"

namespace switchlower
{
namespace
{

constexpr const char *kind = "switch";

std::string graphs;
unsigned graph_count = 0;

std::string
title (const gswitch *stmt)
{
  const expanded_location at = expand_location (gimple_location (stmt));
  std::string text = std::string ("switch in ") + current_function_name ();
  if (at.file != nullptr)
    text += std::string (" at ") + at.file + ":" + std::to_string (at.line);
  return text;
}

void
dump_plan (const switch_site &site, const settings &options,
           const target &platform, const outcome &planned)
{
  const switch_problem &problem = site.problem;
  std::string text = ";; " + title (site.stmt) + "\n;; " + describe (problem)
                     + ", for " + (options.for_size ? "size" : "speed") + " on "
                     + std::string (platform.cpu.name) + "\n"
                     + plan_text (problem, planned.chosen);
  if ((dump_flags & TDF_DETAILS) != 0)
    for (const plan &candidate : list_candidates (problem, options, platform))
      if (names_of (candidate.uses) != names_of (planned.chosen.uses))
        text += ";; rejected " + describe (candidate) + "\n";
  if (planned.cut_short)
    text += ";; the search ran out of its budget and took a simpler plan\n";
  text += ";; lowered as " + describe (planned.chosen) + "\n\n";
  fputs (text.c_str (), dump_file);
}

// The best plan from what GCC has too: balanced trees, jump tables, bit tests,
// and tables of constants behind a branch.
cost
plain_price (const switch_problem &problem, settings options,
             const target &platform)
{
  options.forced = {};
  options.disabled
      |= lowering_set::all ()
         - lowering_set{ lowering::tree,   lowering::chain, lowering::interval,
                         lowering::table,  lowering::mask,  lowering::lookup,
                         lowering::linear, lowering::guess };
  options.median = median_rule::middle;
  options.selects = false;
  return plan_switch (problem, options, platform).chosen.price;
}

std::vector<missed_chance>
missed_chances (const switch_site &site, const permissions &allowed,
                const target &platform, const outcome &planned)
{
  constexpr const char *force_lookup
      = "time the function with the attribute switchlower (\"force=lookup\")";
  std::vector<missed_chance> misses = site.misses;
  const std::vector<family> &families = site.problem.families;
  if (!planned.chosen.uses.has (lowering::lookup)
      && std::any_of (families.begin (), families.end (), [] (const family &f) {
           return f.feeds_index || f.gives_state;
         }))
    misses.push_back ({ "the loop's next index depends on what the arms give, "
                        "which a branch predicts and a lookup would delay; "
                        "force=lookup overrides this",
                        force_lookup });
  if (planned.cut_short)
    misses.push_back ({ "the search ran out of its budget",
                        "split the switch, or number its cases more densely" });
  for (const std::string &miss :
       explain_misses (site.problem, allowed.in_force (), platform,
                       planned.chosen, allowed.restraints ()))
    misses.push_back (
        { miss,
          startswith (miss.c_str (), "the density limit")
              ? "number the cases more densely, or give the function that "
                "density with the attribute switchlower"
              : lift_the_limit });
  return misses;
}

void
write_graphs (void *, void *)
{
  if (graph_count == 0)
    return;
  const std::string name = std::string (dump_base_name) + ".switchlower.dot";
  const std::string text = graph_opening () + graphs + graph_closing ();
  FILE *file = fopen (name.c_str (), "w");
  if (file == nullptr || fputs (text.c_str (), file) < 0 || fclose (file) != 0)
    error_at (UNKNOWN_LOCATION, "cannot write the graph %qs: %m",
              name.c_str ());
}

} // namespace

void
register_reports (const char *plugin_name)
{
  register_callback (plugin_name, PLUGIN_FINISH_UNIT, write_graphs, nullptr);
}

void
report_plan (const switch_site &site, const permissions &allowed,
             const target &platform, const outcome &planned)
{
  const settings &options = allowed.in_force ();
  if (dump_file != nullptr)
    dump_plan (site, options, platform, planned);
  // The switch that this came from was reported when it was taken early.
  if (is_planned (site.stmt))
    return;
  if (options.graph)
    graphs += plan_graph (site.problem, planned.chosen, title (site.stmt),
                          ++graph_count);
  const bool is_recorded = is_recording () && !is_part_of_site (site.stmt);
  if (!dump_enabled_p () && !is_recorded)
    return;
  const std::vector<missed_chance> misses
      = missed_chances (site, allowed, platform, planned);
  if (is_recorded)
    record_lowered (
        kind, source_site (site.stmt), planned.chosen.uses,
        site_prices{ planned.chosen.price,
                     plain_price (site.problem, options, platform) },
        misses);
  if (!dump_enabled_p ())
    return;
  const dump_user_location_t at (site.stmt);
  dump_printf_loc (MSG_OPTIMIZED_LOCATIONS, at, "switch lowered as %s\n",
                   describe (planned.chosen).c_str ());
  if (const auto cycles
      = longest_path (site.problem, *planned.chosen.root, platform))
    dump_printf_loc (MSG_OPTIMIZED_LOCATIONS, at,
                     "switch takes at most %u cycles\n", *cycles);
  report_shared_arms (site, *planned.chosen.root);
  for (const missed_chance &miss : misses)
    dump_printf_loc (MSG_MISSED_OPTIMIZATION, at, "switch: %s\n",
                     miss.reason.c_str ());
}

void
report_no_gain (const switch_site &site, const permissions &allowed,
                const target &platform, const outcome &planned)
{
  if (!dump_enabled_p () && !is_recording ())
    return;
  const std::vector<missed_chance> misses
      = missed_chances (site, allowed, platform, planned);
  std::string reason = "no plan is clearly better than its own code";
  if (!misses.empty ())
    reason += "; " + misses.front ().reason;
  report_left (site.stmt, reason,
               misses.empty () ? "" : misses.front ().advice);
}

void
report_left (const gswitch *stmt, const std::string &reason,
             const std::string &advice)
{
  if (!is_part_of_site (stmt))
    record_left (kind, source_site (stmt), reason, advice);
  if (dump_enabled_p ())
    dump_printf_loc (MSG_MISSED_OPTIMIZATION, dump_user_location_t (stmt),
                     "switch left to GCC: %s\n", reason.c_str ());
}

} // namespace switchlower
