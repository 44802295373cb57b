// Words the remarks, and finds the line that the user wrote a chain on.

#include "core/cost/tuning.h"
#include "core/text/describe.h"
#include "core/text/strings.h"

#include "gcc/strings/report.h"

namespace switchlower::strings
{
namespace
{

constexpr const char *kind = "strings";

void
report_left (const source_site &site, const std::string &reason,
             const std::string &advice)
{
  record_left (kind, site, reason, advice);
  if (dump_enabled_p ())
    dump_printf_loc (MSG_MISSED_OPTIMIZATION,
                     dump_user_location_t::from_location_t (site.location),
                     "string comparisons left as they are: %s\n",
                     reason.c_str ());
}

// Whether the chain would go on in BLOCK but for what happens there first.
bool
is_interrupted (basic_block block)
{
  bool effect = false;
  for (gimple_stmt_iterator at = gsi_start_bb (block); !gsi_end_p (at);
       gsi_next (&at))
    if (as_literal_call (gsi_stmt (at)))
      return effect;
    else
      effect = effect || !can_skip (gsi_stmt (at));
  return false;
}

} // namespace

// The first test in the function that holds them all, whatever helpers the
// calls came from and however threading has ordered them.
source_site
source_of (const found_chain &found)
{
  std::map<tree, std::size_t> calls_within;
  for (const gimple *call : found.calls)
    for (tree scope : inlined_scopes (call))
      ++calls_within[scope];

  const auto position = [] (const source_site &site) {
    const expanded_location at = expand_location (site.location);
    return std::tuple (at.line == 0, at.line, at.column);
  };
  std::optional<source_site> first;
  for (const gimple *call : found.calls)
    {
      source_site site (call);
      const std::vector<tree> scopes = inlined_scopes (call);
      for (std::size_t i = 0; i < scopes.size (); ++i)
        if (calls_within[scopes[i]] < found.calls.size ()
            || in_system_header_at (site.location))
          {
            site.location = BLOCK_SOURCE_LOCATION (scopes[i]);
            site.function = i + 1 < scopes.size ()
                                ? function_of (scopes[i + 1])
                                : DECL_ORIGIN (current_function_decl);
          }
      if (!first || position (site) < position (*first))
        first = site;
    }
  source_site site = first.value_or (source_site (found.site.anchor));
  site.stmt = found.site.anchor;
  return site;
}

void
report_lowered (const found_chain &found, const chain_outcome &planned)
{
  const source_site site = source_of (found);
  record_lowered (kind, site, { lowering::strings },
                  site_prices{ planned.price, planned.price_as_written });
  if (!dump_enabled_p ())
    return;
  dump_printf_loc (MSG_OPTIMIZED_LOCATIONS,
                   dump_user_location_t::from_location_t (site.location),
                   "%s of %u string literals lowered as %s: %s\n",
                   found.is_search ? "search" : "chain",
                   static_cast<unsigned> (count_literals (found.tests)),
                   summary (planned.chosen).c_str (),
                   describe (planned.price).c_str ());
  dump_printf (MSG_NOTE, "%s", listing (planned.chosen).c_str ());
}

void
report_left (const found_chain &found, const std::string &reason,
             const std::string &advice)
{
  report_left (source_of (found), reason, advice);
}

void
report_too_short (const found_chain &found)
{
  if (is_interrupted (found.after))
    report_left (found,
                 "a side effect, or a possible write to the string, "
                 "comes between the tests",
                 "make all the comparisons first, in one if-else chain");
}

void
report_no_gain (const found_chain &found, const chain_outcome &planned,
                bool for_size)
{
  const std::string chain
      = "a chain of " + std::to_string (count_literals (found.tests));
  report_left (found, (for_size ? "this code is optimized for size, and "
                                      + chain + " is no larger than a lookup"
                                : chain + " is as quick as a lookup")
                          + " (" + describe (planned.price_as_written)
                          + " against " + describe (planned.price) + ")");
}

void
report_calls (std::initializer_list<const char *> names,
              const std::string &reason, const std::string &advice)
{
  if (!dump_enabled_p () && !is_recording ())
    return;
  std::vector<gcall *> calls;
  for (gcall *call : calls_in_order ())
    if (compares_with_literal (call)
        && std::any_of (names.begin (), names.end (), [&] (const char *name) {
             return id_equal (DECL_NAME (gimple_call_fndecl (call)), name);
           }))
      calls.push_back (call);
  if (calls.size () > tuning::fewest_for_lookup)
    report_left (source_site (calls.front ()), reason, advice);
}

} // namespace switchlower::strings
