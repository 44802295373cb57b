// Decides which chains to replace, and tells the user what became of each.

#include "core/cost/tuning.h"
#include "core/strings/prove.h"
#include "core/text/describe.h"
#include "core/text/strings.h"

#include "gcc/analysis/loop.h"
#include "gcc/analysis/permissions.h"
#include "gcc/analysis/searches.h"
#include "gcc/strings/emit.h"
#include "gcc/strings/pass.h"
#include "gcc/support/records.h"
#include "gcc/target/target.h"

namespace switchlower::strings
{
namespace
{

constexpr const char *kind = "strings";
constexpr const char *heading = "string comparisons left as they are";

void
report_lowered (const found_chain &found, const chain_outcome &planned)
{
  record_lowered (kind, found.source, { lowering::strings },
                  site_prices{ planned.price, planned.price_as_written });
  if (!dump_enabled_p ())
    return;
  dump_printf_loc (
      MSG_OPTIMIZED_LOCATIONS,
      dump_user_location_t::from_location_t (found.source.location),
      "%s of %u string literals lowered as %s: %s\n",
      found.facts.is_search ? "search" : "chain",
      static_cast<unsigned> (count_literals (found.tests)),
      summary (planned.chosen).c_str (), describe (planned.price).c_str ());
  dump_printf (MSG_NOTE, "%s", listing (planned.chosen).c_str ());
}

// The chain may go on where a miss leaves it, but for what happens there first.
void
report_too_short (const found_chain &found)
{
  basic_block after
      = found.exits[found.tests.back ().patterns.back ().exit].original->dest;
  const std::vector<gimple *> next = statements_of (after);
  const auto test = std::find_if (next.begin (), next.end (), is_literal_test);
  if (test != next.end () && !std::all_of (next.begin (), test, can_skip))
    report_left (kind, found.source, heading,
                 "a side effect, or a possible write to the string, "
                 "comes between the tests",
                 "make all the comparisons first, in one if-else chain");
}

// If the current function calls NAMES with several literals.
void
report_calls (std::initializer_list<const char *> names,
              const std::string &reason, const std::string &advice)
{
  if (!dump_enabled_p () && !is_recording ())
    return;
  std::vector<gcall *> calls;
  for (gcall *call : calls_in_order ())
    if (tree callee = gimple_call_fndecl (call);
        callee != NULL_TREE && DECL_NAME (callee) != NULL_TREE
        && compared_with_literal (call) != NULL_TREE
        && std::any_of (names.begin (), names.end (), [&] (const char *name) {
             return id_equal (DECL_NAME (callee), name);
           }))
      calls.push_back (call);
  if (calls.size () > tuning::fewest_for_lookup)
    report_left (kind, source_site (calls.front ()), heading, reason, advice);
}

// By GCC's guesses, whatever follows a few dozen comparisons is cold.
bool
is_cold (basic_block block)
{
  if (profile_status_for_fn (cfun) == PROFILE_READ)
    return optimize_bb_for_size_p (block) != OPTIMIZE_SIZE_NO;
  return optimize_function_for_size_p (cfun) != OPTIMIZE_SIZE_NO
         || probably_never_executed_bb_p (cfun, block);
}

// Why a chain may not be touched, or nothing.
std::string
objection (const permissions &allowed)
{
  if (const limit *against = allowed.against (lowering::strings))
    return against->cause + " rules it out";
  if (const limit *against = allowed.against (resource::data_tables))
    return "data tables are not allowed here, because of " + against->cause;
  return {};
}

// Why FOUND, in particular, may not.
std::string
objection (const found_chain &found, const permissions &allowed)
{
  const settings &options = allowed.in_force ();
  if (found.facts.is_search)
    {
      if (const limit *against = allowed.against (lowering::search))
        return against->cause + " rules it out";
      if (options.for_size && !options.forces (lowering::search))
        return "this code is optimized for size, and a loop is small";
    }
  if (const limit *against = allowed.against (resource::unclamped_loads);
      against != nullptr && found.length != NULL_TREE)
    return against->cause
           + " rules out reading by a length that only a branch has checked";
  return objection (allowed);
}

// The matcher for FOUND, unless the chain is to stay.  It takes from the ROOM
// that the function has for more tests.
std::optional<matcher>
plan_for (const found_chain &found, long &room)
{
  if (count_literals (found.tests) < tuning::fewest_literals)
    {
      report_too_short (found);
      return {};
    }
  // A function keeps its attribute where it is inlined.
  const source_site &site = found.source;
  const lowering own
      = found.facts.is_search ? lowering::search : lowering::strings;
  const permissions allowed (site, { lowering::strings, own },
                             is_cold (found.start.block ()));
  const settings &options = allowed.in_force ();
  const auto refuse = [&] (const std::string &reason, const char *advice) {
    report_left (kind, site, heading, reason, advice);
    return std::nullopt;
  };
  if (const std::string reason = objection (found, allowed); !reason.empty ())
    return refuse (reason, lift_the_limit);
  if (!options.allows (lowering::strings) || !options.allows (own)
      || !options.data_tables)
    return {};

  chain_outcome planned
      = plan_chain (found.tests, found.facts, read_loop (found.start.block ()),
                    options, current_target (), room);
  if (!planned.is_better && !options.forces (lowering::strings))
    return refuse (why_no_gain (found.tests, planned, options.for_size), "");
  // The chain that uses the room up may overdraw it, if its own code goes.
  if (planned.added_tests > std::max (room, 0L)
      && (room <= 0 || found.facts.is_reentered)
      && !options.forces (lowering::strings))
    return refuse ("the function would grow so much as to be slow to compile; "
                   "force=strings overrides this",
                   "move the chain into a function of its own");
  room -= planned.added_tests;
  if (const auto flaw = find_flaw (found.tests, planned.chosen))
    fatal_error (site.location,
                 "switchlower could not prove its plan for this chain of "
                 "string comparisons: %s",
                 flaw->c_str ());
  report_lowered (found, planned);
  return std::move (planned.chosen);
}

} // namespace

bool
compares_strings (function *)
{
  const std::vector<gcall *> calls = calls_in_order ();
  return std::any_of (calls.begin (), calls.end (), compared_with_literal);
}

void
replace_chains (function *)
{
  const permissions allowed (nullptr, { lowering::strings }, false);
  if (const std::string reason = objection (allowed); !reason.empty ())
    {
      report_calls ({ "strcmp", "strncmp", "memcmp" }, reason, lift_the_limit);
      return;
    }
  if (!allowed.in_force ().allows (lowering::strings))
    return;
  report_calls ({ "strcasecmp", "strncasecmp", "strcoll" },
                "their result depends on the locale",
                "fold the string's case once, then compare with strcmp");

  // All are read and planned before any is emitted, so that the SSA form has to
  // be repaired only once.
  std::vector<std::pair<found_chain, matcher>> replaced;
  long room = tuning::most_added_tests
              + n_basic_blocks_for_fn (cfun) / tuning::blocks_per_added_test;
  for (found_chain &found : find_chains ())
    if (std::optional<matcher> code = plan_for (found, room))
      replaced.emplace_back (std::move (found), std::move (*code));
  for (const auto &[found, code] : replaced)
    emit (found, code);
  if (!replaced.empty ())
    finish_bypasses ();
}

bool
may_search_tables (function *fn)
{
  return number_of_loops (fn) > 1;
}

void
replace_searches (function *)
{
  mark_dfs_back_edges ();
  for_each_search (true, [] (traced_site &site) {
    const std::optional<found_chain> found = find_search (site);
    long room = tuning::most_added_tests;
    if (const auto code = found ? plan_for (*found, room) : std::nullopt)
      {
        emit (*found, *code);
        finish_bypasses ();
        mark_dfs_back_edges ();
      }
    return found.has_value ();
  });
}

} // namespace switchlower::strings
