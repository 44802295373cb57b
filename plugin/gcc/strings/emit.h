// Puts a proved matcher in the place of its chain.

#ifndef SWITCHLOWER_GCC_STRINGS_EMIT_H
#define SWITCHLOWER_GCC_STRINGS_EMIT_H

#include "core/strings/matcher.h"

#include "gcc/strings/read.h"

namespace switchlower::strings
{

// The chain's own blocks stay for now, so that others which were read with it
// can be replaced in turn.
void emit (const found_chain &found, const matcher &code);

} // namespace switchlower::strings

#endif
