// Tells whether two searches would find the same plan.

#ifndef SWITCHLOWER_CORE_SEARCH_FINGERPRINT_H
#define SWITCHLOWER_CORE_SEARCH_FINGERPRINT_H

#include "core/ir/problem.h"
#include "core/ir/settings.h"

namespace switchlower
{

// Bytes that are equal only where all of PROBLEM and OPTIONS is.
std::string fingerprint (const switch_problem &problem,
                         const settings &options);

} // namespace switchlower

#endif
