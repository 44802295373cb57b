// Tests of one integer, read as the switch that they amount to and priced as
// they are written.

#ifndef SWITCHLOWER_GCC_SWITCH_SWEEP_H
#define SWITCHLOWER_GCC_SWITCH_SWEEP_H

#include "core/cost/cost_model.h"

#include "gcc/analysis/trace.h"

namespace switchlower
{

// Keys of one sign that take one path.
struct key_run
{
  whole low;
  whole high;
  std::size_t exit;
  std::vector<edge> turns;
  unsigned work;
  // By GCC's probabilities, which favour the tests that the source puts first.
  double share = 0;
};

// What the traces of a sweep may take for granted.
struct premises
{
  // Another integer than the key, if any, and the one value that it has.
  tree fixed = NULL_TREE;
  whole number = 0;
  // What a statement on the path gives, in terms that hold at the start, or
  // null.
  std::function<tree (gimple *)> expression_of{};
};

// The runs of all the keys of SITE in ascending order, or none.
std::vector<key_run> sweep_keys (traced_site &site, const premises &given = {});

// Works out the shares of RUNS, which together are all that a site can do.
void assign_shares (std::vector<key_run> &runs);

// The names that take what EXIT hands over.
std::vector<tree> receivers (const chain_exit &exit);

// The blocks in which RUNS branch.
std::set<basic_block> tests_of (const std::vector<key_run> &runs);

// How likely a switch is told that each exit is.
std::vector<double> exit_shares (const traced_site &site,
                                 const std::vector<key_run> &runs);

// The exit for all other keys, which is the one that most keys take.  Tests
// that only divide the keys into ranges have none: the last is as likely as
// any.
std::optional<std::size_t> default_exit (const traced_site &site,
                                         const std::vector<key_run> &runs);

// Its arms are the exits of SITE.
switch_problem problem_of (const traced_site &site,
                           const std::vector<key_run> &runs,
                           const settings &options, const machine &cpu);

// SWITCH_CYCLES prices a switch among the tests.
double
cycles_as_written (const std::vector<key_run> &runs,
                   const switch_problem &problem, const cost_model &model,
                   const std::function<double (gswitch *)> &switch_cycles);

} // namespace switchlower

#endif
