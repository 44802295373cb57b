#include "core/cost/tuning.h"

#include "gcc/switch/candidate.h"

#include "gcc/analysis/permissions.h"
#include "gcc/support/keys.h"
#include "gcc/support/marks.h"
#include "gcc/support/records.h"
#include "gcc/switch/known_plans.h"
#include "gcc/switch/read.h"
#include "gcc/target/target.h"

namespace switchlower
{
namespace
{

// A plan of these alone makes the source's tests in another order, or joins
// them into a bit test, which GCC has already done where they are adjacent.
const lowering_set reorderings{ lowering::tree, lowering::chain,
                                lowering::interval, lowering::rebase,
                                lowering::mask };

// Why FOUND is to stay as it is, or nothing.
std::string
objection (const candidate &found, const permissions &allowed,
           switch_prices &switches)
{
  const settings &options = allowed.in_force ();
  if (const limit *against = allowed.against (found.reader))
    return against->cause + " rules it out";
  if (const limit *against = allowed.against (resource::selects);
      against != nullptr && found.packing)
    return against->cause + " rules out a conditional move";
  if (options.forces (found.reader))
    return {};
  if (options.for_size)
    return "this code is optimized for size";

  const target platform = current_target ();
  const switch_problem problem
      = problem_of (found.site, found.runs, options, platform.cpu);
  const plan best = plan_once (problem, options).chosen;
  if (const limit *against = allowed.against (resource::new_jump_tables);
      against != nullptr && best.uses.has (lowering::table))
    return against->cause + " rules out a table of our making";
  if (found.reader == lowering::if_tree && (best.uses - reorderings).empty ())
    return "a switch would only make its tests in another order";
  const cost_model model (platform, problem, options);
  cost price = best.price;
  if (found.packing)
    {
      if (!best.uses.has (lowering::lookup) || best.uses.has (lowering::table)
          || count_branches (*best.root) > 1)
        return "the two together would be no single lookup";
      // The first key still has its range checked.
      const value x = index_value (32);
      price += model.compute (found.packing, {})
               + model.test (binary (opcode::at_most, x, 1), x).each;
    }
  const double written
      = cycles_as_written (found.runs, problem, model, [&] (gswitch *stmt) {
          return switches.cycles (stmt, platform);
        });
  if (model.score (price)
      >= tuning::clearly_better * model.score ({ written, 0 }))
    return "a switch would not be clearly quicker";
  return {};
}

} // namespace

double
switch_prices::cycles (gswitch *stmt, const target &platform)
{
  const auto [known, is_new] = m_cycles.try_emplace (stmt);
  if (!is_new)
    return known->second;
  if (!m_loops)
    m_loops.emplace ();
  const settings options = permissions_for (stmt).in_force ();
  const switch_site site = read_switch (
      stmt, read_indexes ({ stmt }, false, platform.cpu).front (), *m_loops,
      options, platform.cpu);
  return known->second = plan_once (site.problem, options).chosen.price.cycles;
}

bool
decide (const candidate &found, switch_prices &switches)
{
  source_site source (found.test);
  source.location = found.location;
  for (basic_block block : tests_of (found.runs))
    source.parts.push_back (last_statement (block));
  const permissions allowed (source, switch_lowerings () | readers (),
                             optimize_bb_for_size_p (found.site.start.block ())
                                 != OPTIMIZE_SIZE_NO);
  if (!allowed.in_force ().allows (found.reader)
      && allowed.against (found.reader) == nullptr)
    return false;
  const std::string reason = objection (found, allowed, switches);
  const std::string kind = names_of ({ found.reader });
  if (!reason.empty ())
    {
      report_left (kind.c_str (), source,
                   (found.title + " left as it is").c_str (), reason);
      return false;
    }
  record_lowered (kind.c_str (), source, { found.reader }, std::nullopt);
  if (dump_enabled_p ())
    dump_printf_loc (MSG_OPTIMIZED_LOCATIONS,
                     dump_user_location_t::from_location_t (found.location),
                     "%s read as a switch\n", found.title.c_str ());
  return true;
}

void
emit_switch (builder &code, const traced_site &site,
             const std::vector<key_run> &runs, tree index,
             const std::function<void (std::size_t exit)> &arrive)
{
  std::vector<double> shares = exit_shares (site, runs);
  std::vector<basic_block> arms (shares.size ());
  std::generate (arms.begin (), arms.end (), [&] { return code.new_block (); });
  const auto towards = [&] (std::size_t exit, whole low, whole high) {
    return way{ arms[exit], std::exchange (shares[exit], 0),
                static_cast<std::uint64_t> (low),
                static_cast<std::uint64_t> (high) };
  };
  const std::optional<std::size_t> otherwise = default_exit (site, runs);
  std::vector<way> cases;
  for (const key_run &run : runs)
    if (run.exit != otherwise)
      cases.push_back (towards (run.exit, run.low, run.high));

  // A type with a range of its own could not hold every label.
  tree type = TREE_TYPE (index);
  if (TREE_CODE (type) != INTEGER_TYPE || TREE_TYPE (type) != NULL_TREE)
    {
      tree plain = make_ssa_name (
          integer_type (TYPE_PRECISION (type), !TYPE_UNSIGNED (type)));
      code.add (gimple_build_assign (plain, NOP_EXPR, index));
      index = plain;
    }
  const way others
      = otherwise ? towards (*otherwise, 0, 0) : way{ code.new_block (), 0 };
  code.dispatch (index, cases, others);
  if (!otherwise)
    {
      code.move_to (others.block);
      code.never_reached ();
    }
  for (std::size_t i = 0; i < arms.size (); ++i)
    {
      code.move_to (arms[i]);
      arrive (i);
    }
}

gimple *
last_statement (basic_block block)
{
  return gsi_stmt (gsi_last_nondebug_bb (block));
}

tree
key_of (basic_block block)
{
  gimple *last = last_statement (block);
  if (const auto *multiway = safe_dyn_cast<gswitch *> (last))
    return is_planned (multiway) || is_part_of_site (multiway)
               ? NULL_TREE
               : key_behind (gimple_switch_index (multiway));
  return safe_dyn_cast<gcond *> (last) != nullptr
                 && TREE_CODE (gimple_cond_rhs (last)) == INTEGER_CST
             ? key_behind (gimple_cond_lhs (last))
             : NULL_TREE;
}

} // namespace switchlower
