// Finds the loops that may be searches of a constant table.

#ifndef SWITCHLOWER_GCC_ANALYSIS_SEARCHES_H
#define SWITCHLOWER_GCC_ANALYSIS_SEARCHES_H

#include "gcc/analysis/trace.h"

namespace switchlower
{

// Calls REPLACE on each way to read each loop of the current function that
// stores nothing, and that makes calls or not as WITH_CALLS says.  It returns
// whether it has settled the loop, and has to leave the SSA form whole.
void for_each_search (bool with_calls,
                      const std::function<bool (traced_site &)> &replace);

// Whether the traces of SITE went through enough rows of a table.
bool is_table_search (const traced_site &site);

// Where the source has the loop of SITE.
location_t search_location (const traced_site &site);

} // namespace switchlower

#endif
