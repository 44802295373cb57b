// Emits how far a scanner's bounds let a run go.

#ifndef SWITCHLOWER_GCC_LOOPS_BOUNDS_H
#define SWITCHLOWER_GCC_LOOPS_BOUNDS_H

#include "gcc/loops/scanner.h"

namespace switchlower::loops
{

// The rounds that BOUND allows, if it holds now.
linear rounds_left (const assumption &bound);

class bound_emitter
{
public:
  bound_emitter (builder &code, const scanner &loop)
      : m_code (code), m_loop (loop)
  {
  }

  condition holds_now (const assumption &bound);
  // VALUE is a distance from the cursor.
  tree distance (const linear &value);
  // As wide as an address.  It may come out too low, which only leaves more to
  // the source's loop.
  tree rounds_allowed (const assumption &bound);
  // By all the bounds, or null if there are none.
  tree rounds_allowed ();

private:
  tree sum (const linear &value);

  builder &m_code;
  const scanner &m_loop;
};

} // namespace switchlower::loops

#endif
