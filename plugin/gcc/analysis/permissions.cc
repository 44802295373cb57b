#include "gcc/analysis/permissions.h"

#include "gcc/support/marks.h"
#include "gcc/support/options.h"
#include "gcc/support/placement.h"
#include "gcc/target/target.h"

namespace switchlower
{
namespace
{

using limit_list = std::vector<limit>;

// All that unoptimised code uses unless more is forced.
const lowering_set plain_lowerings{ lowering::tree, lowering::chain,
                                    lowering::interval, lowering::table };
const lowering_set lookups{ lowering::lookup, lowering::linear,
                            lowering::packed, lowering::merge };
// To force one of these is to ask for its tables.
const lowering_set table_readers{
  lowering::stride,    lowering::single_bit, lowering::hash, lowering::bitmap,
  lowering::class_map, lowering::pages,      lowering::rank, lowering::lookup,
  lowering::merge,     lowering::strings,    lowering::skip
};

bool
forces_any (const settings &options, lowering_set some)
{
  return !(options.forced & some).empty ();
}

// Those tables that the user has not asked for by forcing a lowering.
resource_set
unforced_tables (const settings &options)
{
  if (forces_any (options, table_readers))
    return {};
  if (options.forces (lowering::table))
    return { resource::data_tables };
  return { resource::data_tables, resource::new_jump_tables };
}

bool
has_own_section (tree function_decl)
{
  const cgraph_node *node = cgraph_node::get (function_decl);
  return lookup_attribute ("section", DECL_ATTRIBUTES (function_decl))
             != NULL_TREE
         || (node != nullptr && node->get_section () != nullptr
             && !node->implicit_section);
}

bool
is_global (gimple *, tree base, tree, void *)
{
  return TREE_CODE (base) == STRING_CST
         || (DECL_P (base) && is_global_var (base));
}

// Whether a table for STMT would be all that makes the function open a register
// window.
bool
tables_cost_a_register_window (const gimple *stmt, const architecture &arch)
{
  // Beyond this a tree is slower than a window, even one that overflows.
  constexpr unsigned most_cases = 256;
  constexpr int most_blocks = 8 * most_cases;
  const auto *multiway = safe_dyn_cast<const gswitch *> (stmt);
  if (!arch.has_register_windows || flag_pic == 0 || optimize == 0
      || multiway == nullptr
      || gimple_switch_num_labels (multiway) > most_cases + 1
      || n_basic_blocks_for_fn (cfun) > most_blocks)
    return false;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun)
    for (auto i = gsi_start_nondebug_bb (block); !gsi_end_p (i);
         gsi_next_nondebug (&i))
      if (gimple *other = gsi_stmt (i);
          !gimple_call_builtin_p (other, BUILT_IN_UNREACHABLE)
          && (is_gimple_call (other)
              || walk_stmt_load_store_addr_ops (other, nullptr, is_global,
                                                is_global, is_global)))
        return false;
  return true;
}

// Code that may run before its data is mapped, or while it cannot be read.
void
add_placement_limits (limit_list &limits, const settings &options,
                      const architecture &arch)
{
  const resource_set tables = unforced_tables (options);
  // Thunks turn the flag off too, but say nothing of where the code runs.
  if (flag_jump_tables == 0
      && (OPTION_SET_P (flag_jump_tables)
          || arch.guards_speculation == nullptr))
    limits.push_back ({ "-fno-jump-tables", { lowering::table }, tables });
  if (arch.runs_unmapped != nullptr)
    limits.push_back ({ arch.runs_unmapped, {}, tables });
  if (has_own_section (current_function_decl) && table_section ().empty ())
    limits.push_back ({ "the function's section attribute", {}, tables });
}

// Flags that check, count or patch the code after we have made it.
void
add_safety_limits (limit_list &limits, const architecture &arch)
{
  if (hardens_decisions ())
    limits.push_back (
        { "an -fharden- option", lowering_set::all (), resource_set::all () });
  if (arch.guards_speculation != nullptr)
    limits.push_back (
        { arch.guards_speculation,
          flag_jump_tables == 0 || !OPTION_SET_P (flag_jump_tables)
              ? lowering_set{ lowering::table }
              : lowering_set{},
          { resource::unclamped_loads } });
  if (arch.inspects_neighbours != nullptr)
    limits.push_back (
        { arch.inspects_neighbours, {}, { resource::hidden_values } });
  // A copy of a jump that could throw would land in the wrong exception region.
  if (cfun->can_throw_non_call_exceptions)
    limits.push_back ({ "-fnon-call-exceptions", { lowering::thread } });
  if (flag_tm != 0)
    limits.push_back ({ "-fgnu-tm",
                        { lowering::merge, lowering::strings },
                        { resource::hidden_values, resource::wide_reads } });
  if (flag_sanitize_coverage != 0)
    limits.push_back (
        { "-fsanitize-coverage",
          readers () | lowering_set{ lowering::merge, lowering::strings },
          { resource::wide_reads } });
  // A comparison that is not called would not be counted.
  if (counts_paths () || flag_instrument_function_entry_exit != 0)
    limits.push_back ({ "instrumenting the code", { lowering::strings } });
  if (flag_sanitize != 0)
    limits.push_back ({ "a sanitizer",
                        readers () | lowering_set{ lowering::strings },
                        { resource::wide_reads } });
}

// -flto does not tell the link about -fno-builtin, but keeps attributes.
constexpr const char *no_builtin_mark = "switchlower no builtin";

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

void
add_library_limits (limit_list &limits)
{
  if (flag_no_builtin
      || lookup_attribute (no_builtin_mark, DECL_ATTRIBUTES (cfun->decl))
             != NULL_TREE)
    limits.push_back (
        { "-fno-builtin or -ffreestanding", { lowering::strings } });
  else if (has_own_library ())
    limits.push_back ({ "the program's own strcmp, strncmp or memcmp",
                        { lowering::strings } });
}

// Flags that turn off what GCC itself does in the same way.
void
add_optimisation_limits (limit_list &limits, const settings &options)
{
  if (flag_bit_tests == 0)
    limits.push_back (
        { "-fno-bit-tests", { lowering::mask, lowering::bitmap } });
  if (flag_tree_switch_conversion == 0)
    {
      // Below -O2 the flag is merely off, and forcing a lowering overrides it.
      const bool is_meant = OPTION_SET_P (flag_tree_switch_conversion);
      limits.push_back ({ "-fno-tree-switch-conversion (the default below -O2)",
                          is_meant || !forces_any (options, lookups)
                              ? lookups
                              : lowering_set{},
                          is_meant || !forces_any (options, table_readers)
                              ? resource_set{ resource::data_tables }
                              : resource_set{} });
    }
  if ((flag_crossjumping == 0 && OPTION_SET_P (flag_crossjumping))
      || (flag_tree_tail_merge == 0 && OPTION_SET_P (flag_tree_tail_merge)))
    limits.push_back (
        { "-fno-crossjumping or -fno-tree-tail-merge", { lowering::merge } });
  if (flag_store_merging == 0 && OPTION_SET_P (flag_store_merging))
    limits.push_back ({ "-fno-store-merging", { lowering::structs } });
  if (flag_unswitch_loops == 0 && OPTION_SET_P (flag_unswitch_loops))
    limits.push_back ({ "-fno-unswitch-loops", { lowering::unswitch } });
  if (flag_if_conversion == 0 && OPTION_SET_P (flag_if_conversion))
    limits.push_back ({ "-fno-if-conversion", {}, { resource::selects } });
}

// What the level of optimisation leaves out unless it is forced.
lowering_set
above_level (const settings &options)
{
  lowering_set absent;
  if (optimize == 0 || optimize_debug != 0)
    absent = lowering_set::all () - plain_lowerings;
  if (optimize < 2)
    absent |= readers ()
              | lowering_set{ lowering::strings, lowering::unswitch,
                              lowering::skip };
  if (flag_expensive_optimizations == 0)
    absent |= { lowering::thread };
  if (forces_any (options, lookups))
    absent = absent - lowering_set{ lowering::lookup };
  return absent - options.forced;
}

template <typename Test>
const limit *
first_limit (const limit_list &limits, Test test)
{
  const auto found = std::find_if (limits.begin (), limits.end (), test);
  return found != limits.end () ? &*found : nullptr;
}

std::string
option_named (const char *name)
{
  return name != nullptr ? std::string ("the option ") + name : "";
}

std::string
function_turned_off_by ()
{
  return option_named (settings_for (current_function_decl).off ? "off"
                                                                : nullptr);
}

} // namespace

std::string
turned_off_by (const source_site &site)
{
  if (is_part_of_site (site.stmt))
    return {};
  user_options options = settings_for (site.stmt);
  if (const char *option = options.turns_off (site.id ()))
    return option_named (option);
  // A switch among the parts is a site too, but `only' need not name them all.
  options.only.clear ();
  const auto any_part = [&] (auto holds) {
    return std::any_of (site.parts.begin (), site.parts.end (), holds);
  };
  if (any_part ([&] (const gimple *part) {
        return !have_same_attributes (part, site.stmt);
      }))
    return "an attribute that covers only some of its tests";
  return option_named (any_part ([&] (const gimple *part) {
    return is_a<const gswitch *> (part)
           && options.turns_off (source_site (part).id ()) != nullptr;
  })
                           ? "except"
                           : nullptr);
}

bool
is_turned_off (const gimple *stmt)
{
  return !turned_off_by (source_site (stmt)).empty ();
}

bool
has_limits_for_link (function *fn)
{
  return gimple_in_ssa_p (fn) && flag_no_builtin && flag_generate_lto;
}

void
keep_limits_for_link (function *fn)
{
  DECL_ATTRIBUTES (fn->decl) = tree_cons (
      get_identifier (no_builtin_mark), NULL_TREE, DECL_ATTRIBUTES (fn->decl));
}

permissions::permissions (const gimple *stmt, lowering_set own, bool for_size)
    : permissions (stmt,
                   stmt != nullptr ? turned_off_by (source_site (stmt))
                                   : function_turned_off_by (),
                   own, for_size)
{
}

permissions::permissions (const source_site &site, lowering_set own,
                          bool for_size)
    : permissions (site.stmt, turned_off_by (site), own, for_size)
{
}

permissions::permissions (const gimple *stmt, const std::string &off,
                          lowering_set own, bool for_size)
    : m_unlimited (stmt != nullptr ? settings_for (stmt)
                                   : settings_for (current_function_decl))
{
  settings &options = m_unlimited;
  options.forced = options.forced & own;
  if (!off.empty ())
    m_limits.push_back ({ off, lowering_set::all (), resource_set::all () });
  if (!options.disabled.empty () || !options.data_tables)
    m_limits.push_back (
        { options.data_tables ? "disable=" + names_of (options.disabled)
                              : "branches-only",
          options.disabled,
          options.data_tables ? resource_set{}
                              : resource_set{ resource::data_tables } });
  const architecture arch = current_architecture ();
  add_placement_limits (m_limits, options, arch);
  add_safety_limits (m_limits, arch);
  add_optimisation_limits (m_limits, options);
  if (own.has (lowering::strings))
    add_library_limits (m_limits);
  if (const resource_set tables = unforced_tables (options);
      !tables.empty () && tables_cost_a_register_window (stmt, arch))
    m_limits.push_back ({ "keeping this function a leaf under -fPIC",
                          lowering_set{ lowering::table } - options.forced,
                          { resource::data_tables } });

  const bool is_unoptimised = optimize == 0 || optimize_debug != 0;
  options.disabled = above_level (options);
  options.data_tables = !is_unoptimised || forces_any (options, table_readers);
  options.quick = is_unoptimised && !forces_any (options, switch_lowerings ());
  options.for_size = for_size;
  if (!options.density_percent)
    options.density_percent = for_size
                                  ? param_jump_table_max_growth_ratio_for_size
                                  : param_jump_table_max_growth_ratio_for_speed;
  options.fewest_table_cases = param_case_values_threshold;
  constexpr double default_branch_ratio = 8;
  options.data_table_scale
      = param_switch_conversion_branch_ratio / default_branch_ratio;
  m_in_force = without (nullptr);
}

settings
permissions::without (const limit *lifted) const
{
  settings options = m_unlimited;
  resource_set forbidden;
  for (const limit &l : m_limits)
    if (&l != lifted)
      {
        options.disabled |= l.disables;
        forbidden |= l.forbids;
      }
  options.selects = !forbidden.has (resource::selects);
  options.hides_values = !forbidden.has (resource::hidden_values);
  options.wide_reads = !forbidden.has (resource::wide_reads);
  options.clamps_loads = forbidden.has (resource::unclamped_loads);
  // A clamp is a select of a hidden value.
  if (forbidden.has (resource::data_tables)
      || (options.clamps_loads
          && !(options.hides_values && options.selects
               && current_architecture ().cpu.select)))
    options.data_tables = false;
  return options;
}

const limit *
permissions::against (lowering wanted) const
{
  return first_limit (m_limits,
                      [&] (const limit &l) { return l.disables.has (wanted); });
}

const limit *
permissions::against (resource wanted) const
{
  return first_limit (m_limits,
                      [&] (const limit &l) { return l.forbids.has (wanted); });
}

std::vector<restraint>
permissions::restraints () const
{
  std::vector<restraint> all;
  all.reserve (m_limits.size ());
  for (const limit &l : m_limits)
    all.push_back ({ l.cause, without (&l) });
  return all;
}

permissions
permissions_for (const gimple *stmt)
{
  return { stmt,
           switch_lowerings () | readers () | lowering_set{ lowering::thread },
           optimize_bb_for_size_p (gimple_bb (stmt)) != OPTIMIZE_SIZE_NO };
}

bool
conversion_would_interfere (const gswitch *stmt)
{
  if (is_turned_off (stmt))
    return false;
  const settings options = settings_for (stmt);
  return !options.allows (lowering::lookup) || !options.table_section.empty ()
         || forces_any (options, switch_lowerings ())
         || tables_cost_a_register_window (stmt, current_architecture ());
}

bool
may_meet_stricter_limits ()
{
  if (DECL_UNINLINABLE (current_function_decl))
    return false;
  if (flag_generate_lto != 0)
    return true;
  // Within one unit, only attributes and pragmas make functions differ.
  cgraph_node *node = nullptr;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    if (tree decl = node->decl;
        decl != current_function_decl
        && (has_own_section (decl)
            || opts_for_fn (decl) != opts_for_fn (current_function_decl)
            || lookup_attribute ("indirect_branch", DECL_ATTRIBUTES (decl))
                   != NULL_TREE
            || lookup_attribute ("switchlower", DECL_ATTRIBUTES (decl))
                   != NULL_TREE))
      return true;
  return false;
}

} // namespace switchlower
