// Makes switches of the trees of tests on one or two integers, and of the
// searches of a constant table for one, where the planner can clearly improve
// on them.

#ifndef SWITCHLOWER_GCC_SWITCH_RESPELL_H
#define SWITCHLOWER_GCC_SWITCH_RESPELL_H

namespace switchlower
{

void respell_as_switches ();

} // namespace switchlower

#endif
