#include "gcc/loops/bounds.h"

#include "gcc/support/keys.h"

namespace switchlower::loops
{

linear
rounds_left (const assumption &bound)
{
  return bound.high.plus (bound.low, -1).plus (bound.code == LE_EXPR ? 1 : 0);
}

tree
bound_emitter::sum (const linear &value)
{
  return m_loop.sums.emit (m_code, value);
}

// GCC would add each constant to the end ahead of the source's loop, and hold
// all those sums in registers that the function then has to save.
tree
bound_emitter::distance (const linear &value)
{
  if (m_loop.problem.start != first_vector::unaligned || value.factors.empty ())
    return sum (value);
  return m_code.operate (PLUS_EXPR,
                         m_code.hide (sum (value.plus (-value.constant))),
                         value.constant);
}

condition
bound_emitter::holds_now (const assumption &bound)
{
  tree type = integer_type (bound.low.bits, bound.sign == SIGNED);
  return { bound.code, m_code.convert (type, sum (bound.low)),
           m_code.convert (type, sum (bound.high)) };
}

tree
bound_emitter::rounds_allowed (const assumption &bound)
{
  tree wide = distance (rounds_left (bound));
  tree word = integer_type (m_loop.address.bits);
  tree rounds = m_code.convert (word, wide);
  if (bound.code == NE_EXPR)
    return rounds;
  tree holds = m_code.test (holds_now (bound));
  // A select by a comparison of two registers would be a branch on the bound.
  if (TYPE_PRECISION (TREE_TYPE (wide)) > TYPE_PRECISION (word))
    return m_code.operate (MULT_EXPR, rounds,
                           m_code.hide (m_code.convert (word, holds)));
  return m_code.select (holds, rounds, build_zero_cst (word));
}

tree
bound_emitter::rounds_allowed ()
{
  tree least = NULL_TREE;
  for (const assumption &bound : m_loop.effect.bounds)
    {
      tree rounds = rounds_allowed (bound);
      least = least != NULL_TREE ? m_code.operate (MIN_EXPR, least, rounds)
                                 : rounds;
    }
  return least;
}

} // namespace switchlower::loops
