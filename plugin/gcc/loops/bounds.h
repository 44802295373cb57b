// Emits how far a scanner's bounds let a run go.

#ifndef SWITCHLOWER_GCC_LOOPS_BOUNDS_H
#define SWITCHLOWER_GCC_LOOPS_BOUNDS_H

#include "gcc/loops/scanner.h"

namespace switchlower::loops
{

// The rounds that BOUND allows, if it holds now.
linear rounds_left (const assumption &bound);

// Whether BOUND only keeps the cursor of LOOP short of its end, or nearly.
bool is_at_end (const assumption &bound, const scanner &loop);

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
  // By all of BOUNDS, or null if there are none.
  tree rounds_allowed (const std::vector<assumption> &bounds);
  // Goes on only if LANES bytes from the cursor lie before the loop's end,
  // since Memcheck objects to an unaligned load that leaves a heap block. Gives
  // how many more do.
  tree require_room (unsigned lanes, basic_block otherwise);
  // Goes on only if BOUND allows more than ROUNDS.
  void require_rounds (const assumption &bound, unsigned rounds,
                       basic_block otherwise);

private:
  tree sum (const linear &value);

  builder &m_code;
  const scanner &m_loop;
};

} // namespace switchlower::loops

#endif
