#include "gcc/switch/sweep.h"

#include "gcc/analysis/loop.h"
#include "gcc/analysis/uses.h"
#include "gcc/support/keys.h"
#include "gcc/support/tables.h"
#include "gcc/switch/families.h"

namespace switchlower
{
namespace
{

// Effort: with more, a hash is not worth the search for it.
constexpr std::size_t most_runs = 4096;
constexpr std::size_t most_families = 8;

bool
has_profile ()
{
  return profile_status_for_fn (cfun) == PROFILE_READ;
}

class key_trace : public trace
{
public:
  key_trace (traced_site &site, whole low, whole high, const premises &given)
      : trace (site, low, high), m_given (given)
  {
    if (given.fixed != NULL_TREE)
      bind (given.fixed, { held::kind::constant, given.number });
  }

private:
  bool
  perform (gimple *stmt) override
  {
    // GCC turns the last tests of a chain into a shift of a mask, with no
    // branch.  Unlike other work of an arm, that is followed key by key.
    const bool tests_bit
        = is_gimple_assign (stmt)
          && gimple_assign_rhs_code (stmt) == RSHIFT_EXPR
          && TREE_CODE (gimple_assign_rhs1 (stmt)) == INTEGER_CST;
    const bool in_arm = std::exchange (m_in_arm, m_in_arm && !tests_bit);
    const bool is_done = trace::perform (stmt);
    m_in_arm = in_arm;
    tree known = !is_done && m_given.expression_of
                     ? m_given.expression_of (stmt)
                     : NULL_TREE;
    if (known != NULL_TREE)
      bind (gimple_get_lhs (stmt), { held::kind::opaque, 0, known });
    return is_done || known != NULL_TREE;
  }

  const premises &m_given;
};

key
key_of (whole number, const key_space &space)
{
  return space.flip (static_cast<key> (number) & low_bits (space.bits));
}

// Whether EXIT hands over just what its edge does.
bool
is_plain (const chain_exit &exit)
{
  auto value = exit.phi_values.begin ();
  for (gphi_iterator i = gsi_start_nonvirtual_phis (exit.original->dest);
       !gsi_end_p (i); gsi_next_nonvirtual_phi (&i))
    if (!operand_equal_p (*value++,
                          PHI_ARG_DEF_FROM_EDGE (i.phi (), exit.original), 0))
      return false;
  return exit.live_names.empty ();
}

// The family that the exits MEMBERS will be once each has an arm of its own.
void
add_family (switch_problem &problem, const traced_site &site,
            const std::vector<arm_id> &members, const gimple *branch,
            const settings &options)
{
  const auto id = static_cast<family_id> (problem.families.size ());
  std::vector<arm> arms (members.size (), { id, {} });
  std::vector<std::vector<tree>> rows;
  rows.reserve (members.size ());
  for (const arm_id member : members)
    rows.push_back (handed_values (site.exits.exits[member]));
  family added;
  const std::vector<tree> names
      = receivers (site.exits.exits[members.front ()]);
  for (std::size_t c = 0; c < names.size (); ++c)
    {
      const auto all = [&] (auto test) {
        return std::all_of (rows.begin (), rows.end (),
                            [&] (const auto &row) { return test (row[c]); });
      };
      if (all ([&] (tree t) { return operand_equal_p (t, rows[0][c], 0); }))
        continue;
      if (POINTER_TYPE_P (TREE_TYPE (names[c])) && !all ([&] (tree t) {
            return address_fits_table (t, options.hides_values);
          }))
        return;
      const bool is_integer
          = all ([] (tree t) { return TREE_CODE (t) == INTEGER_CST; });
      const unsigned bits
          = int_size_in_bytes (TREE_TYPE (names[c])) <= 4 ? 32 : 64;
      added.columns.push_back (
          { is_integer ? column::kind::integer : column::kind::address, bits });
      for (std::size_t r = 0; r < rows.size (); ++r)
        arms[r].operands.push_back (is_integer ? static_cast<std::uint64_t> (
                                        pattern_of (rows[r][c], bits))
                                               : r);
      added.feeds_index |= steps_cursor (names[c], site.key);
      if (problem.loop.in_loop ())
        {
          added.gives_state |= is_next_state (names[c]);
          added.feeds_index |= branch != nullptr && feeds (names[c], branch);
        }
    }
  problem.families.push_back (added);
  for (std::size_t r = 0; r < members.size (); ++r)
    problem.arms[members[r]] = arms[r];
}

// Arms that have code of their own are compared where they stand.  Those that
// only hand over values have no block yet.
void
add_families (switch_site &future, const traced_site &site,
              const settings &options, const machine &cpu)
{
  const std::vector<chain_exit> &exits = site.exits.exits;
  // A search may start on an edge, where there is no test yet.
  const gimple *branch = site.start.stmt;
  for (const chain_exit &exit : exits)
    future.entries.push_back (is_plain (exit) ? exit.original : nullptr);
  if (branch != nullptr)
    find_families (future, branch, site.key, cpu, options);

  std::vector<std::vector<arm_id>> groups;
  for (arm_id id = 0; id < exits.size (); ++id)
    if (const auto group
        = std::find_if (groups.begin (), groups.end (),
                        [&] (const auto &members) {
                          return hand_over_alike (exits[members[0]], exits[id]);
                        });
        group != groups.end ())
      group->push_back (id);
    else if (groups.size () < most_families)
      groups.push_back ({ id });
  for (const std::vector<arm_id> &members : groups)
    if (members.size () > 1
        && std::any_of (members.begin (), members.end (), [&] (arm_id id) {
             return !future.problem.arms[id].family;
           }))
      add_family (future.problem, site, members, branch, options);
}

double
cycles_for (const std::vector<key_run> &runs,
            const std::vector<double> &weights, const cost_model &model,
            const std::function<double (gswitch *)> &switch_cycles)
{
  const value x = index_value (32);
  const test_price test = model.test (binary (opcode::equal, x, 1), x);
  double cycles = 0;
  // By block, in an order that does not depend on addresses: its first edge's
  // weight and that of the others.
  std::map<int, std::array<double, 2>> flows;
  for (std::size_t i = 0; i < runs.size (); ++i)
    {
      cycles += weights[i] * runs[i].work * model.cpu ().arithmetic.cycles;
      for (edge turn : runs[i].turns)
        flows[turn->src->index][turn == EDGE_SUCC (turn->src, 0) ? 0 : 1]
            += weights[i];
    }
  for (const auto &[index, flow] : flows)
    if (auto *multiway = dyn_cast<gswitch *> (
            gsi_stmt (gsi_last_nondebug_bb (BASIC_BLOCK_FOR_FN (cfun, index)))))
      cycles += (flow[0] + flow[1]) * switch_cycles (multiway);
    else
      cycles += model.branch (test, flow[0], flow[1]).cycles;
  return cycles;
}

} // namespace

void
assign_shares (std::vector<key_run> &runs)
{
  std::map<std::vector<edge>, double> runs_on_path;
  for (const key_run &run : runs)
    ++runs_on_path[run.turns];
  double total = 0;
  for (key_run &run : runs)
    {
      run.share = 1 / runs_on_path[run.turns];
      for (edge turn : run.turns)
        run.share *= chance_of (turn);
      total += run.share;
    }
  for (key_run &run : runs)
    run.share = total > 0 ? run.share / total : 1.0 / runs.size ();
}

std::vector<tree>
receivers (const chain_exit &exit)
{
  std::vector<tree> names;
  for (gphi_iterator i = gsi_start_nonvirtual_phis (exit.original->dest);
       !gsi_end_p (i); gsi_next_nonvirtual_phi (&i))
    names.push_back (gimple_phi_result (i.phi ()));
  names.insert (names.end (), exit.live_names.begin (), exit.live_names.end ());
  return names;
}

std::vector<key_run>
sweep_keys (traced_site &site, const premises &given)
{
  std::vector<key_run> runs;
  for (auto [low, high] : site.key_ranges ())
    for (; low <= high; low = runs.back ().high + 1)
      {
        key_trace path (site, low, high, given);
        for (bool goes_on = true; goes_on;)
          goes_on = path.step ();
        const std::optional<std::size_t> exit = path.leave ();
        if (!exit || runs.size () == most_runs)
          return {};
        runs.push_back (
            { low, path.high, *exit, std::move (path.turns), path.work });
      }
  std::sort (runs.begin (), runs.end (),
             [] (const key_run &a, const key_run &b) { return a.low < b.low; });
  assign_shares (runs);
  return runs;
}

std::set<basic_block>
tests_of (const std::vector<key_run> &runs)
{
  std::set<basic_block> tests;
  for (const key_run &run : runs)
    for (edge turn : run.turns)
      tests.insert (turn->src);
  return tests;
}

// Without a profile, the order of the source is trusted half way.
std::vector<double>
exit_shares (const traced_site &site, const std::vector<key_run> &runs)
{
  const double trust = has_profile () ? 1 : 0.5;
  const std::size_t count = site.exits.exits.size ();
  std::vector<double> shares (count, (1 - trust) / static_cast<double> (count));
  for (const key_run &run : runs)
    shares[run.exit] += trust * run.share;
  return shares;
}

std::optional<std::size_t>
default_exit (const traced_site &site, const std::vector<key_run> &runs)
{
  std::vector<whole> widths (site.exits.exits.size ());
  std::vector<std::size_t> stretches (widths.size ());
  const key_run *before = nullptr;
  for (const key_run &run : runs)
    {
      widths[run.exit] += run.high - run.low + 1;
      stretches[run.exit]
          += before == nullptr || before->exit != run.exit ? 1 : 0;
      before = &run;
    }
  const std::size_t widest
      = std::max_element (widths.begin (), widths.end ()) - widths.begin ();
  const std::size_t single_keys
      = std::count (widths.begin (), widths.end (), 1);
  if (stretches[widest] == 1 && 2 * single_keys < widths.size ()
      && widths.size () > 2)
    return {};
  return widest;
}

switch_problem
problem_of (const traced_site &site, const std::vector<key_run> &runs,
            const settings &options, const machine &cpu)
{
  switch_site future;
  switch_problem &problem = future.problem;
  tree type = TREE_TYPE (site.key);
  problem.space
      = { TYPE_PRECISION (type) <= 32 ? 32U : 64U, !TYPE_UNSIGNED (type) };
  for (const key_run &run : runs)
    append_folded (problem.pieces, { key_of (run.low, problem.space),
                                     key_of (run.high, problem.space),
                                     static_cast<arm_id> (run.exit) });
  problem.arms.resize (site.exits.exits.size ());
  problem.default_arm = default_exit (site, runs);

  basic_block first = site.start.block ();
  problem.loop = read_loop (first);
  evidence known;
  known.measured = has_profile ();
  known.may_guess = options.allows (lowering::guess);
  for (const double share : exit_shares (site, runs))
    {
      basic_block next = site.exits.exits[known.arms.size ()].original->dest;
      arm_evidence &arm = known.arms.emplace_back ();
      arm.probability = share;
      arm.leaves_loop = problem.loop.in_loop ()
                        && !flow_bb_inside_loop_p (first->loop_father, next);
      if (arm.leaves_loop)
        problem.loop.role = loop_role::scanner;
    }
  assign_weights (problem, known);
  if (options.allows (lowering::lookup))
    add_families (future, site, options, cpu);
  return std::move (problem);
}

// The mean of what the tests take with the planner's weights and with those
// that their own order suggests, since their author may know the input.
double
cycles_as_written (const std::vector<key_run> &runs,
                   const switch_problem &problem, const cost_model &model,
                   const std::function<double (gswitch *)> &switch_cycles)
{
  std::vector<double> weights;
  auto run = runs.begin ();
  for (const piece &p : problem.pieces)
    {
      const auto end
          = std::find_if (run, runs.end (), [&] (const key_run &next) {
              return key_of (next.low, problem.space) > p.high;
            });
      weights.insert (weights.end (), end - run,
                      p.weight / static_cast<double> (end - run));
      run = end;
    }
  std::vector<double> shares;
  shares.reserve (runs.size ());
  for (const key_run &each : runs)
    shares.push_back (each.share);
  return (cycles_for (runs, weights, model, switch_cycles)
          + cycles_for (runs, shares, model, switch_cycles))
         / 2;
}

} // namespace switchlower
