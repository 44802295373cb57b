// The entry point: checks the compiler, reads the options, and lists the
// passes.

#include "loader/refusal.h"

#include "gcc/analysis/permissions.h"
#include "gcc/host/compiler_check.h"
#include "gcc/host/lto_guard.h"
#include "gcc/loops/latch.h"
#include "gcc/loops/rotate.h"
#include "gcc/loops/skip.h"
#include "gcc/loops/thread.h"
#include "gcc/loops/unswitch.h"
#include "gcc/strings/pass.h"
#include "gcc/support/marks.h"
#include "gcc/support/options.h"
#include "gcc/support/placement.h"
#include "gcc/support/records.h"
#include "gcc/support/simple_pass.h"
#include "gcc/support/tables.h"
#include "gcc/switch/early_load.h"
#include "gcc/switch/hints.h"
#include "gcc/switch/pass.h"
#include "gcc/switch/reclaim.h"
#include "gcc/switch/report.h"
#include "gcc/switch/seal.h"
#include "gcc/switch/taken.h"

// GCC loads no plugin without this symbol.
int plugin_is_GPL_compatible;

namespace switchlower
{
namespace
{

// GCC's own passes for lowering switches, at -O1 and above, at -Og and at -O0.
constexpr const char *optimising = "tree-switchlower1";
constexpr const char *debugging = "tree-switchlower2";
constexpr const char *unoptimised = "tree-switchlower_O0";

bool
always (function *)
{
  return true;
}

bool
is_unoptimised (function *)
{
  return optimize == 0;
}

bool
is_dumped (const char *pass_name)
{
  const int number = stock_pass (pass_name)->static_pass_number;
  return g->get_dumps ()->get_dump_file_info (number)->pstate != 0;
}

// In the order in which they run.
std::vector<simple_pass>
all_passes ()
{
  constexpr pass_positioning_ops before = PASS_POS_INSERT_BEFORE;
  constexpr pass_positioning_ops after = PASS_POS_INSERT_AFTER;
  return {
    { after, "tree-einline", has_huge_switches, lower_huge_switches,
      optimising },
    { before, "tree-switchconv", always, save_switch_locations },
    { after, "tree-switchconv", always, locate_range_checks },
    { after, "tree-profile_estimate", has_guessed_profile, apply_hints },
    // While C++ comparisons can still be recognised, but after profiling, whose
    // counters would otherwise depend on the plugin.
    { after, "ipa-profile", strings::may_use_library,
      strings::spell_out_library },
    { after, "ipa-profile", has_limits_for_link, keep_limits_for_link },
    { after, "tree-ccp2", strings::may_use_library,
      strings::spell_out_searches },
    { after, "tree-unswitch", has_invariant_switches, unswitch_loops,
      optimising },
    // After GCC has vectorised what it can, and while switches are still whole.
    { before, optimising, loops::has_loops, loops::skip_runs, optimising },
    // So late that no pass can thread the switches that it makes apart.
    { before, optimising, strings::compares_strings, strings::replace_chains,
      optimising },
    { before, optimising, strings::may_search_tables, strings::replace_searches,
      optimising },
    { before, optimising, always, lower_optimising, optimising },
    { before, debugging, always, lower_plainly, debugging },
    { before, unoptimised, is_unoptimised, lower_plainly,
      is_dumped (unoptimised) ? unoptimised : optimising },
    { after, "tree-optimized", may_seal, seal_jumps },
    { after, "tree-optimized", always, save_marks },
    { after, "rtl-expand", always, restore_marks },
    { after, "rtl-split1", wants_early_loads, load_before_key_checks },
    { after, "rtl-bbro", has_latches_to_copy, copy_latches },
    { after, "rtl-bbro", wants_tests_taken, take_likely_sides },
    { after, "rtl-bbro", has_loops_to_rotate, rotate_loops },
    { before, "rtl-shorten", has_jumps_to_thread, thread_handlers },
    { before, "rtl-final", has_jump_tables_to_place, place_jump_tables },
  };
}

// GCC's own lowering runs only where we have left it a switch.
void
gate_stock_passes (void *runs, void *)
{
  static const std::array lowerings{ stock_pass (optimising),
                                     stock_pass (debugging),
                                     stock_pass (unoptimised) };
  static const opt_pass *conversion = stock_pass ("tree-switchconv");
  bool &gate = *static_cast<bool *> (runs);
  if (gate && current_pass == conversion)
    gate = may_convert_switches (cfun);
  else if (gate
           && std::count (lowerings.begin (), lowerings.end (), current_pass)
                  > 0)
    gate = has_switches_left (cfun);
}

} // namespace
} // namespace switchlower

int
plugin_init (plugin_name_args *plugin_info, plugin_gcc_version *version)
{
  using namespace switchlower;
  if (const auto mismatch = compiler_mismatch (*version))
    return refuse (*plugin_info, mismatch->c_str ());
  if (!read_options (*plugin_info)
      || !register_records (plugin_info->base_name))
    return 1;
  static ::plugin_info about{ SWITCHLOWER_VERSION,
                              "see -fplugin-arg-switchlower-help" };
  const char *name = plugin_info->base_name;
  register_callback (name, PLUGIN_INFO, nullptr, &about);
  register_lto_guard (name);
  if (command_line_options ().off)
    return 0;
  register_callback (name, PLUGIN_OVERRIDE_GATE, gate_stock_passes, nullptr);
  register_table_roots (name);
  register_reports (name);
  add_passes (name, all_passes ());
  return 0;
}
