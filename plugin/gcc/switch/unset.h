// Keeps -Wmaybe-uninitialized from new false warnings.
//
//   switch (key) { case 202: r = ...; ... }   ...   if (key == 202) use (r);
//
// GCC sees that this is safe by matching the two tests, which it no longer can
// once the switch is a hash or a lookup.

#ifndef SWITCHLOWER_GCC_SWITCH_UNSET_H
#define SWITCHLOWER_GCC_SWITCH_UNSET_H

namespace switchlower
{

// Exempts each variable of the current function that only some values of a key
// set, if a switch and another branch both test that key.
void excuse_guarded_variables ();

} // namespace switchlower

#endif
