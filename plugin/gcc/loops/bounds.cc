#include "gcc/loops/bounds.h"

#include "gcc/loops/guard.h"
#include "gcc/support/keys.h"
#include "gcc/support/scanning.h"

namespace switchlower::loops
{
namespace
{

// An end that is further off, such as a null one, may only mean that there is
// none.
constexpr std::int64_t farthest_end = std::int64_t{ 1 } << 30;

} // namespace

linear
rounds_left (const assumption &bound)
{
  return bound.high.plus (bound.low, -1).plus (bound.code == LE_EXPR ? 1 : 0);
}

bool
is_at_end (const assumption &bound, const scanner &loop)
{
  const linear room = loop.end.value ().plus (loop.address, -1);
  const linear left = rounds_left (bound);
  return left.bits == room.bits && left.factors == room.factors
         && (bound.code == NE_EXPR || bound.low.factors == loop.address.factors)
         && absu_hwi (left.plus (room, -1).constant) < vector_bytes;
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
bound_emitter::rounds_allowed (const std::vector<assumption> &bounds)
{
  tree least = NULL_TREE;
  for (const assumption &bound : bounds)
    {
      tree rounds = rounds_allowed (bound);
      least = least != NULL_TREE ? m_code.operate (MIN_EXPR, least, rounds)
                                 : rounds;
    }
  return least;
}

tree
bound_emitter::require_room (unsigned lanes, basic_block otherwise)
{
  const linear room = m_loop.end.value ().plus (m_loop.address, -1);
  std::int64_t needed = lanes;
  for (const assumption &bound : m_loop.effect.bounds)
    if (is_at_end (bound, m_loop))
      {
        needed = std::max (
            needed, lanes + room.plus (rounds_left (bound), -1).constant);
        if (bound.code != NE_EXPR)
          require (m_code, holds_now (bound), nearly_sure, otherwise);
      }
  tree slack = distance (room.plus (-needed));
  require (m_code,
           { LE_EXPR, slack, build_int_cst (TREE_TYPE (slack), farthest_end) },
           nearly_sure, otherwise);
  return slack;
}

void
bound_emitter::require_rounds (const assumption &bound, unsigned rounds,
                               basic_block otherwise)
{
  const linear zero{ bound.low.bits };
  assumption enough{ LT_EXPR, zero.plus (rounds), rounds_left (bound) };
  // The low side of a remote inequality is a small constant.
  if (bound.code != NE_EXPR && bound.is_remote)
    enough = { LT_EXPR, bound.low.plus (rounds), bound.high };
  else if (bound.code != NE_EXPR)
    require (m_code, holds_now (bound), nearly_sure, otherwise);
  require (m_code, holds_now (enough), nearly_sure, otherwise);
}

} // namespace switchlower::loops
