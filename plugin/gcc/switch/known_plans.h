// Generators, macros and inlining repeat one switch many times, and a tree of
// tests is planned again once it has become a switch.

#ifndef SWITCHLOWER_GCC_SWITCH_KNOWN_PLANS_H
#define SWITCHLOWER_GCC_SWITCH_KNOWN_PLANS_H

#include "core/search/planner.h"

namespace switchlower
{

// What plan_switch gives for the current function's target, with no new search
// if the unit has had the same problem.
outcome plan_once (const switch_problem &problem, const settings &options);

} // namespace switchlower

#endif
