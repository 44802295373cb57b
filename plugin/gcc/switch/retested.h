// Finds the keys that a switch and another branch both test.

#ifndef SWITCHLOWER_GCC_SWITCH_RETESTED_H
#define SWITCHLOWER_GCC_SWITCH_RETESTED_H

namespace switchlower
{

// Spares what such tests set from false warnings of unset variables.
void excuse_guarded_variables ();

} // namespace switchlower

#endif
