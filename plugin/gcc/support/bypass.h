// New code that goes around a chain of tests, to the places where that is left.

#ifndef SWITCHLOWER_GCC_SUPPORT_BYPASS_H
#define SWITCHLOWER_GCC_SUPPORT_BYPASS_H

#include "gcc/support/builder.h"

namespace switchlower
{

// Values are expressions that are valid at the chain's start.
struct chain_exit
{
  // One of the edges that the chain leaves by in this way.
  edge original;
  // For the destination's PHIs in order, but for the virtual one.
  std::vector<tree> phi_values;
  // Names that the chain defines and the code after it needs.
  std::vector<tree> live_names;
  std::vector<tree> live_values;
};

// Has EMIT write what runs in place of the chain that begins with START and
// defines NAMES.
void bypass (gimple *start, const std::vector<tree> &names, location_t location,
             const std::function<void (builder &)> &emit);

// Ends the current block of CODE.
void leave_by (builder &code, const chain_exit &exit);

// Repairs the SSA form, and removes what is no longer reached.
void finish_bypasses ();

} // namespace switchlower

#endif
