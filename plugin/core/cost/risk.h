// What the expected cycles of a plan leave out when its weights are only a
// guess. The real input may be anything, so a plan should have no input that it
// is bad at.

#ifndef SWITCHLOWER_CORE_COST_RISK_H
#define SWITCHLOWER_CORE_COST_RISK_H

#include "core/cost/cost_model.h"

namespace switchlower
{

// The cycles of a finished plan, for its own weights.
double expected_cycles (const node &root, const switch_problem &problem,
                        const cost_model &model);

// Calls VISIT with each node that ends the plan, and the cycles on the way.
void for_each_path (const node &root, const switch_problem &problem,
                    const cost_model &model,
                    const std::function<void (const node &, double)> &visit);

// What to add to the score of a whole plan.  It is zero with evidence.
double risk_of (const node &root, const switch_problem &problem,
                const cost_model &model);

// Whether the arms do nothing but give the way to the next index.
bool only_steps (const switch_problem &problem);

} // namespace switchlower

#endif
