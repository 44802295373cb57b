// The words for a scanner loop's plan, in reports and dumps.

#ifndef SWITCHLOWER_CORE_TEXT_LOOPS_H
#define SWITCHLOWER_CORE_TEXT_LOOPS_H

#include "core/loops/skip_plan.h"

namespace switchlower::loops
{

// "runs of [0-9a-f]", or "runs of [^\n] up to 1 delimiter"
std::string summary (const scan_problem &problem);

// "31.0 cycles, 96 bytes for a run of 12.0, against 47.5 cycles as written"
std::string comparison (const skip_plan &planned);

// Every term on a line of its own.
std::string listing (const byte_test &test);
std::string listing (const skip_plan &planned);

} // namespace switchlower::loops

#endif
