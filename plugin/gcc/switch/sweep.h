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

// The runs of all the keys of SITE in ascending order, or none.
std::vector<key_run> sweep_keys (traced_site &site);

// The blocks in which RUNS branch.
std::set<basic_block> tests_of (const std::vector<key_run> &runs);

// How likely a switch is told that each exit is.
std::vector<double> exit_shares (const traced_site &site,
                                 const std::vector<key_run> &runs);

// The exit that most keys take.
std::size_t widest_exit (const traced_site &site,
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
