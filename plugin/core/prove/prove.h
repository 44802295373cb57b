// The proof that a plan does what its switch does, for every possible key.  It
// reads the finished plan and knows nothing of the strategies.

#ifndef SWITCHLOWER_CORE_PROVE_PROVE_H
#define SWITCHLOWER_CORE_PROVE_PROVE_H

#include "core/ir/plan.h"

namespace switchlower
{

// Nothing if ROOT takes each key of PROBLEM to its arm, or to its family with
// its operands, and does nothing undefined on the way.  Otherwise, what is
// wrong.
std::optional<std::string> find_fault (const switch_problem &problem,
                                       const node &root);

} // namespace switchlower

#endif
