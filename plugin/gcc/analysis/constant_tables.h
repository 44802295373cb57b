// Reads constant objects at compile time.

#ifndef SWITCHLOWER_GCC_ANALYSIS_CONSTANT_TABLES_H
#define SWITCHLOWER_GCC_ANALYSIS_CONSTANT_TABLES_H

#include "gcc/gcc_api.h"

namespace switchlower
{

// Holds any integer of up to 64 bits, signed or not.
using whole = __int128;

// An object that is where it is for the whole run of the program, and is there.
bool is_fixed_object (tree object);

// Remembers what it has read.
class constant_tables
{
public:
  // The constant that lies OFFSET bytes into OBJECT, or null.
  tree constant_at (tree object, whole offset, tree type);

  bool reads_table = false;

private:
  std::map<std::tuple<tree, whole, tree>, tree> m_constants;
};

} // namespace switchlower

#endif
