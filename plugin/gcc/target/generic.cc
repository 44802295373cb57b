// Any architecture that has no file of its own.

#include "gcc/target/target.h"

namespace switchlower
{

architecture
current_architecture ()
{
  return { cautious_machine (BITS_PER_WORD) };
}

} // namespace switchlower
