#include "core/ir/problem.h"

#include <algorithm>

namespace switchlower
{
namespace
{

std::vector<piece>
cover_all_keys (const key_space &space, const std::vector<piece> &cases,
                arm_id default_arm)
{
  const key last = low_bits (space.bits);
  std::vector<piece> all;
  all.reserve (2 * cases.size () + 1);
  key next = 0;
  for (const piece &c : cases)
    {
      assert (c.low >= next && c.low <= c.high);
      if (c.low != next)
        append_folded (all, { next, c.low - 1, default_arm });
      append_folded (all, c);
      next = c.high + 1;
    }
  if (cases.empty () || cases.back ().high != last)
    append_folded (all, { next, last, default_arm });
  return all;
}

} // namespace

void
append_folded (std::vector<piece> &pieces, const piece &next)
{
  if (pieces.empty () || pieces.back ().arm != next.arm
      || pieces.back ().high + 1 != next.low)
    {
      pieces.push_back (next);
      return;
    }
  pieces.back ().high = next.high;
  pieces.back ().weight += next.weight;
  pieces.back ().arm_bytes += next.arm_bytes;
}

std::vector<piece>
fold_cases (const key_space &space, const std::vector<piece> &cases,
            arm_id default_arm, const std::vector<interval> &possible)
{
  std::vector<piece> pieces;
  auto first = possible.begin ();
  for (const piece &p : cover_all_keys (space, cases, default_arm))
    {
      if (p.arm == unreachable_arm)
        continue;
      while (first != possible.end () && first->high < p.low)
        ++first;
      for (auto i = first; i != possible.end () && i->low <= p.high; ++i)
        {
          const auto low = space.possible_from (std::max (p.low, i->low));
          const key high = space.possible_up_to (std::min (p.high, i->high));
          if (low && *low <= high)
            append_folded (pieces, { *low, high, p.arm });
        }
    }
  return pieces;
}

std::size_t
count_comparisons (const switch_problem &problem,
                   const std::vector<piece> &pieces)
{
  std::size_t count = 0;
  for (const piece &p : pieces)
    if (p.arm != problem.default_arm)
      count += p.low == p.high ? 1 : 2;
  return count;
}

} // namespace switchlower
