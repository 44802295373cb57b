// Words the remarks, and finds the line that the user wrote a chain on.

#include "core/cost/tuning.h"
#include "core/text/describe.h"
#include "core/text/strings.h"

#include "gcc/strings/report.h"

namespace switchlower::strings
{
namespace
{

// The bodies that STATEMENT was inlined with, from the inside out.
std::vector<tree>
inlined_scopes (const gimple *statement)
{
  std::vector<tree> scopes;
  for (tree scope = gimple_block (statement);
       scope != NULL_TREE && TREE_CODE (scope) == BLOCK;
       scope = BLOCK_SUPERCONTEXT (scope))
    if (inlined_function_outer_scope_p (scope))
      scopes.push_back (scope);
  return scopes;
}

// The first test in the function that holds them all, whatever helpers the
// calls came from and however threading has ordered them.
location_t
source_of (const found_chain &found)
{
  std::map<tree, std::size_t> calls_within;
  for (const gimple *call : found.calls)
    for (tree scope : inlined_scopes (call))
      ++calls_within[scope];

  std::vector<location_t> locations;
  for (const gimple *call : found.calls)
    {
      location_t &location = locations.emplace_back (gimple_location (call));
      for (tree scope : inlined_scopes (call))
        if (calls_within[scope] < found.calls.size ()
            || in_system_header_at (location))
          location = BLOCK_SOURCE_LOCATION (scope);
    }
  const auto position = [] (location_t location) {
    const expanded_location at = expand_location (location);
    return std::tuple (at.line == 0, at.line, at.column);
  };
  return *std::min_element (
      locations.begin (), locations.end (),
      [&] (location_t a, location_t b) { return position (a) < position (b); });
}

void
report_left (location_t location, const std::string &reason)
{
  dump_printf_loc (
      MSG_MISSED_OPTIMIZATION, dump_user_location_t::from_location_t (location),
      "string comparisons left as they are: %s\n", reason.c_str ());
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

void
report_lowered (const found_chain &found, const chain_outcome &planned)
{
  if (!dump_enabled_p ())
    return;
  dump_printf_loc (MSG_OPTIMIZED_LOCATIONS,
                   dump_user_location_t::from_location_t (source_of (found)),
                   "chain of %u string literals lowered as %s: %s\n",
                   static_cast<unsigned> (count_literals (found.tests)),
                   summary (planned.chosen).c_str (),
                   describe (planned.price).c_str ());
  dump_printf (MSG_NOTE, "%s", listing (planned.chosen).c_str ());
}

void
report_left (const found_chain &found, const std::string &reason)
{
  if (dump_enabled_p ())
    report_left (source_of (found), reason);
}

void
report_too_short (const found_chain &found)
{
  if (is_interrupted (found.after))
    report_left (found, "a side effect, or a possible write to the string, "
                        "comes between the tests");
}

void
report_no_gain (const found_chain &found, const chain_outcome &planned,
                bool for_size)
{
  const std::string chain
      = "a chain of " + std::to_string (count_literals (found.tests));
  report_left (found, (for_size ? "this code is optimized for size, and " + chain
                                      + " is no larger than a lookup"
                                : chain + " is as quick as a lookup")
                          + " (" + describe (planned.price_as_written)
                          + " against " + describe (planned.price) + ")");
}

void
report_calls (std::initializer_list<const char *> names,
              const std::string &reason)
{
  if (!dump_enabled_p ())
    return;
  std::vector<gcall *> calls;
  for (gcall *call : calls_in_order ())
    if (compares_with_literal (call)
        && std::any_of (names.begin (), names.end (), [&] (const char *name) {
             return id_equal (DECL_NAME (gimple_call_fndecl (call)), name);
           }))
      calls.push_back (call);
  if (calls.size () > tuning::fewest_for_lookup)
    report_left (gimple_location (calls.front ()), reason);
}

} // namespace switchlower::strings
