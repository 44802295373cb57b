// The section that the user names for the tables of a function.

#ifndef SWITCHLOWER_GCC_SUPPORT_PLACEMENT_H
#define SWITCHLOWER_GCC_SUPPORT_PLACEMENT_H

#include "gcc/gcc_api.h"

namespace switchlower
{

// The section for the current function's tables; empty if none is named.
std::string table_section ();

// Puts DECL, a table of the current function, in that section.
void place_table (tree decl);

// The pass that writes jump tables there, before GCC would write them
// elsewhere.
bool has_jump_tables_to_place (function *fn);
void place_jump_tables (function *fn);

} // namespace switchlower

#endif
