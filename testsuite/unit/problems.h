// Problems for the unit tests: written out, or drawn from a seed.

#ifndef SWITCHLOWER_UNIT_PROBLEMS_H
#define SWITCHLOWER_UNIT_PROBLEMS_H

#include "core/search/planner.h"

#include <random>

namespace switchlower::test
{

using random_source = std::mt19937_64;

// A 32-bit unsigned switch with CASES, whose arms are numbered from 1 and whose
// weights are kept.  Arm 0 is the default, and is all but never taken.
switch_problem with_cases (const std::vector<piece> &cases);
// COUNT equally likely values STEP apart, each with its own arm.
switch_problem evenly_spaced (unsigned count, key first, key step);
// Gives every arm one constant, so that all can be merged.
void make_constant (switch_problem &problem, random_source &random);

switch_problem random_problem (random_source &random);
settings random_settings (random_source &random);
target random_target (random_source &random);

settings only (lowering_set allowed);
target on (const machine &cpu);

// The node that ends the way of the key K, or none if that way is undefined.
const node *end_for (const switch_problem &problem, const node &root, key k);
// Whether ROOT does the right thing for the key K of P.  This runs the plan as
// a machine would, and shares nothing with the proof.
bool runs_right (const switch_problem &problem, const node &root,
                 const piece &p, key k);
// The ends of P, their neighbours, and some keys between.
std::vector<key> keys_to_try (const switch_problem &problem, const piece &p,
                              random_source &random);

} // namespace switchlower::test

#endif
