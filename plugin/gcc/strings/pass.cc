// Decides which chains to replace.

#include "core/cost/tuning.h"
#include "core/strings/prove.h"

#include "gcc/analysis/loop.h"
#include "gcc/analysis/permissions.h"
#include "gcc/analysis/searches.h"
#include "gcc/strings/emit.h"
#include "gcc/strings/library.h"
#include "gcc/strings/pass.h"
#include "gcc/strings/report.h"
#include "gcc/strings/table.h"
#include "gcc/target/target.h"

namespace switchlower::strings
{
namespace
{

// -flto does not tell the link about -fno-builtin, but keeps attributes.
constexpr const char *no_builtin_mark = "switchlower no builtin";

constexpr std::size_t fewest_literals = 2;

// By GCC's guesses, whatever follows a few dozen comparisons is cold.
bool
is_cold (basic_block block)
{
  if (profile_status_for_fn (cfun) == PROFILE_READ)
    return optimize_bb_for_size_p (block) != OPTIMIZE_SIZE_NO;
  return optimize_function_for_size_p (cfun) != OPTIMIZE_SIZE_NO
         || probably_never_executed_bb_p (cfun, block);
}

// The program's own function may not mean what the library's does.
bool
has_own_library ()
{
  for (const built_in_function code :
       { BUILT_IN_MEMCMP, BUILT_IN_STRCMP, BUILT_IN_STRNCMP })
    {
      tree callee = builtin_decl_explicit (code);
      if (callee == NULL_TREE)
        return true;
      for (const symtab_node *symbol
           = symtab_node::get_for_asmname (DECL_ASSEMBLER_NAME (callee));
           symbol != nullptr; symbol = symbol->next_sharing_asm_name)
        if (!DECL_EXTERNAL (symbol->decl))
          return true;
    }
  return false;
}

// Why a chain may not be touched, or nothing.
std::string
objection (const permissions &allowed)
{
  if (flag_no_builtin
      || lookup_attribute (no_builtin_mark,
                           DECL_ATTRIBUTES (current_function_decl))
             != NULL_TREE)
    return "-fno-builtin or -ffreestanding hides what the comparisons do";
  if (const limit *against = allowed.against (lowering::strings))
    return against->cause + " rules it out";
  if (const limit *against = allowed.against (resource::data_tables))
    return "data tables are not allowed here, because of " + against->cause;
  if (has_own_library ())
    return "the program defines a string function of the C library itself";
  return {};
}

// The matcher for FOUND, unless the chain is to stay.  It takes from the ROOM
// that the function has for more tests.
std::optional<matcher>
plan_for (const found_chain &found, long &room)
{
  basic_block start = gimple_bb (found.site.start);
  // A function keeps its attribute where it is inlined.
  const source_site site = source_of (found);
  if (const std::string off = turned_off_by (site); !off.empty ())
    {
      report_left (found, off + " rules it out");
      return {};
    }
  const permissions allowed (site, { lowering::strings }, is_cold (start));
  const settings &options = allowed.in_force ();
  if (!options.allows (lowering::strings) || !options.data_tables)
    return {};
  if (count_literals (found.tests) < fewest_literals)
    {
      report_too_short (found);
      return {};
    }
  if (const limit *against = allowed.against (resource::unclamped_loads);
      against != nullptr && found.site.length != NULL_TREE)
    {
      report_left (found,
                   against->cause
                       + " rules out reading by a length that "
                         "only a branch has checked",
                   lift_the_limit);
      return {};
    }

  chain_outcome planned
      = plan_chain (found.tests, found.facts, read_loop (start), options,
                    current_target (), room);
  // A loop has none of the bytes of the chain that it stands for.
  if (found.is_search)
    {
      const cost_model model (current_target (), read_loop (start),
                              count_literals (found.tests), options);
      planned.price_as_written.bytes = 0;
      planned.is_better
          = model.score (planned.price)
            < tuning::clearly_better * model.score (planned.price_as_written);
    }
  if (!planned.is_better && !options.forces (lowering::strings))
    {
      report_no_gain (found, planned, options.for_size);
      return {};
    }
  // The chain that uses the room up may overdraw it, if its own code goes.
  if (planned.added_tests > std::max (room, 0L)
      && (room <= 0 || found.facts.is_reentered)
      && !options.forces (lowering::strings))
    {
      report_left (found,
                   "the function would grow so much as to be slow to "
                   "compile; force=strings overrides this",
                   "move the chain into a function of its own");
      return {};
    }
  room -= planned.added_tests;
  if (const auto flaw = find_flaw (found.tests, planned.chosen))
    fatal_error (gimple_location (found.site.anchor),
                 "switchlower could not prove its plan for this chain of "
                 "string comparisons: %s",
                 flaw->c_str ());
  report_lowered (found, planned);
  return std::move (planned.chosen);
}

} // namespace

bool
needs_preparing (function *fn)
{
  return gimple_in_ssa_p (fn)
         && (lang_GNU_CXX () || (flag_no_builtin && flag_generate_lto));
}

void
prepare (function *fn)
{
  if (flag_no_builtin && flag_generate_lto)
    DECL_ATTRIBUTES (fn->decl)
        = tree_cons (get_identifier (no_builtin_mark), NULL_TREE,
                     DECL_ATTRIBUTES (fn->decl));
  const bool for_size = optimize_function_for_size_p (fn) != OPTIMIZE_SIZE_NO;
  const permissions allowed (nullptr, { lowering::strings }, for_size);
  const settings &options = allowed.in_force ();
  if (!lang_GNU_CXX () || optimize == 0 || optimize_debug != 0
      || !options.allows (lowering::strings) || options.clamps_loads
      || !objection (allowed).empty ())
    return;
  if (options.forces (lowering::strings))
    expand_library_comparisons (fewest_literals, false);
  else
    expand_library_comparisons (for_size ? tuning::fewest_to_spell_out_for_size
                                         : tuning::fewest_to_spell_out,
                                for_size);
}

bool
compares_strings (function *)
{
  const std::vector<gcall *> calls = calls_in_order ();
  return std::any_of (calls.begin (), calls.end (), compares_with_literal);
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
  for (found_chain &found : read_chains ())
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
  for_each_search (true, [] (traced_site &site) {
    const std::optional<found_chain> found = read_search (site);
    if (!found)
      return false;
    const bool for_size = is_cold (site.start.block ());
    const permissions allowed (
        source_of (*found), { lowering::strings, lowering::search }, for_size);
    const settings &options = allowed.in_force ();
    const limit *against = allowed.against (lowering::search);
    const std::string reason
        = against != nullptr ? against->cause + " rules it out"
          : for_size && !options.forces (lowering::search)
              ? "this code is optimized for size, and a loop is small"
              : objection (allowed);
    long room = tuning::most_added_tests;
    if (!reason.empty ())
      report_left (*found, reason);
    else if (options.allows (lowering::search))
      if (const std::optional<matcher> code = plan_for (*found, room))
        {
          emit (*found, *code);
          finish_bypasses ();
        }
    return true;
  });
}

} // namespace switchlower::strings
