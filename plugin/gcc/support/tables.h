// Read-only arrays for the current function.  Equal ones are shared, and each
// is dropped by the linker whenever its function is.

#ifndef SWITCHLOWER_GCC_SUPPORT_TABLES_H
#define SWITCHLOWER_GCC_SUPPORT_TABLES_H

#include "gcc/gcc_api.h"

namespace switchlower
{

void register_table_roots (const char *plugin_name);

tree constant_table (tree element_type, const std::vector<tree> &entries);

// The address of a table that holds TEXT.
tree address_of_bytes (std::string_view text);

// No object starts inside a table, though an empty one may lie at its start.
constexpr int null_offset = 1;

// Each of ADDRESSES less the table's own, or null_offset for a null pointer.
// They must be those of whole objects: GCC 12 prints any addend here with the
// wrong sign.
tree offset_table (const std::vector<tree> &addresses);

// Whether CONSTANT, an address, can stand in a table with no dynamic relocation
// or PLT slot that taking it in the code would not need.
bool address_fits_table (tree constant, bool may_hide_values);

} // namespace switchlower

#endif
