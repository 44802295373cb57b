// Arms whose constant is their own key, or is at one distance from it, as one
// arm that computes it.  The plan then only has to tell which keys those are.
//
//   case 100: return 100; case 204: return 204;      case 100: case 204: return
//   x;

#ifndef SWITCHLOWER_GCC_SWITCH_IDENTITY_H
#define SWITCHLOWER_GCC_SWITCH_IDENTITY_H

#include "core/cost/cost_model.h"

namespace switchlower
{

// Puts such a plan in the place of CHOSEN, if PROBLEM has a better one.  It is
// a plan for PROBLEM as that stands, so the proof checks each arm's constant.
void try_identity (const switch_problem &problem, const settings &options,
                   const target &platform, plan &chosen);

} // namespace switchlower

#endif
