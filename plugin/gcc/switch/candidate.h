// Traced tests that could be a switch: whether they should be, and that switch.

#ifndef SWITCHLOWER_GCC_SWITCH_CANDIDATE_H
#define SWITCHLOWER_GCC_SWITCH_CANDIDATE_H

#include "gcc/analysis/loop.h"
#include "gcc/switch/sweep.h"

namespace switchlower
{

struct candidate
{
  traced_site &site;
  std::vector<key_run> runs;
  lowering reader;
  // The statement whose function attributes apply.
  const gimple *test;
  location_t location;
  // "tree of 5 tests"
  std::string title;
  // Makes the switch's index, if that is not the key as it stands.
  value packing{};
};

// What the switches among the tests would take if they were lowered apart.
class switch_prices
{
public:
  double cycles (gswitch *stmt, const target &platform);

private:
  std::optional<loop_survey> m_loops;
  std::map<gswitch *, double> m_cycles;
};

// Whether FOUND is to be replaced.  It also tells the user.
bool decide (const candidate &found, switch_prices &switches);

// Ends the current block of CODE with a switch on INDEX over RUNS.  ARRIVE ends
// the block that is made for each exit of SITE.
void emit_switch (builder &code, const traced_site &site,
                  const std::vector<key_run> &runs, tree index,
                  const std::function<void (std::size_t exit)> &arrive);

gimple *last_statement (basic_block block);

// The integer that BLOCK branches on, if any.
tree key_of (basic_block block);

} // namespace switchlower

#endif
