/* Draws case values in the shapes that the lowerings look for.  */

#include "keys.h"

#include <algorithm>

namespace switchlower::random
{

u128
integer_type::mask () const
{
  return ~u128{ 0 } >> (128 - bits);
}

u128
integer_type::rank (u128 value) const
{
  return (value ^ (u128{ is_signed } << (bits - 1))) & mask ();
}

u128
integer_type::value_at (u128 position) const
{
  return rank (position); /* Flipping the sign bit undoes itself.  */
}

u128
integer_type::extend (u128 value) const
{
  const bool negative = is_signed && (value >> (bits - 1) & 1) != 0;
  return negative ? value | ~mask () : value & mask ();
}

std::string
integer_type::literal (u128 value) const
{
  const u128 full = extend (value);
  const auto low = static_cast<std::int64_t> (full);
  if (full == static_cast<u128> (low) && low > -100000 && low < 100000)
    return text ("(", name, ")", low);
  if (bits <= 64)
    return text ("(", name, is_signed ? ")(s64)0x" : ")0x", std::hex,
                 static_cast<u64> (full), "u");
  return text ("(", name, ")((u128)0x", std::hex, static_cast<u64> (full >> 64),
               "u << 64 | 0x", static_cast<u64> (full), "u)");
}

integer_type
standard_type (dice &choose, bool int128)
{
  const unsigned bits
      = choose.pick ({ 8U, 8U, 16U, 32U, 32U, 32U, 64U, int128 ? 128U : 64U });
  const bool is_signed = choose.percent (50);
  return { text (is_signed ? 's' : 'u', bits), bits, is_signed };
}

namespace
{

/* Most real switches are small, and small ones are cheap to compile.  */
u32
case_count (dice &choose)
{
  const u32 roll = choose.below (4000);
  if (roll < 20)
    return choose.between (100, 400);
  if (roll < 240)
    return choose.between (21, 70);
  return roll < 1400 ? choose.between (9, 20) : choose.between (2, 8);
}

u128
of_random_width (dice &choose, const integer_type &type)
{
  const u128 value = choose.wide () & type.mask ();
  return value >> choose.below (type.bits);
}

/* Just below a point where arithmetic wraps or an immediate stops fitting.  */
u128
first_value (dice &choose, const integer_type &type, u32 count)
{
  const u32 before = choose.below (2 * count + 2);
  switch (choose.below (8))
    {
    case 0:
    case 1:
      return choose.below (3);
    case 2:
      return choose.below (128);
    case 3:
      return u128{ 0 } - before;
    case 4:
      return (u128{ 1 } << (type.bits - 1)) - before;
    case 5:
      return (u128{ 1 } << choose.pick ({ 5, 6, 7, 8, 12, 16, 31, 32, 63, 64 }))
             - before;
    case 6:
      return of_random_width (choose, type);
    default:
      return choose.wide ();
    }
}

/* Gives the first value of case I, given the last value of the one before.  */
using shape = std::function<u128 (u32 i, u128 previous)>;

shape
random_shape (dice &choose, const integer_type &type, u128 first)
{
  const u32 gap = choose.pick ({ 1, 1, 2, 3, 8, 9, 20, 200, 3000 });
  shape run = [=, &choose] (u32 i, u128 previous) {
    return i == 0 ? first : previous + choose.between (1, gap);
  };
  switch (choose.below (12))
    {
    case 0: /* A stride, with holes or without.  */
      {
        const u128 step = choose.percent (50)
                              ? u128{ 1 } << choose.below (type.bits)
                              : choose.between (2, 1000);
        return [=, &choose] (u32 i, u128 previous) {
          return i == 0 ? first
                        : previous + step * choose.between (1, gap > 2 ? 1 : 2);
        };
      }
    case 1: /* Single bits, sometimes with 0.  */
      return [=, &choose, zero = choose.percent (40)] (u32 i, u128) {
        return zero && i == 0 ? 0 : u128{ 1 } << choose.below (type.bits);
      };
    case 2: /* Sparse over the whole type.  */
      return [&choose] (u32, u128) { return choose.wide (); };
    case 3: /* Sparse within a window.  */
      return [=, &choose, window = of_random_width (choose, type) | 255] (
                 u32, u128) { return first + (choose.wide () & window); };
    case 4: /* Around the width of a mask.  */
      return
          [=, &choose,
           span = choose.pick ({ 31, 32, 33, 63, 64, 65, 256 })] (u32 i, u128) {
            return first + (i < 2 ? i * (span - 1) : choose.below (span));
          };
    case 5: /* Clusters, or a run with outliers.  */
    case 6:
      return [=, &choose] (u32 i, u128 previous) {
        const u128 leap
            = choose.percent (15) ? of_random_width (choose, type) : 0;
        return i == 0 ? first : previous + leap + choose.between (1, 2);
      };
    case 7: /* Code points, thinning out upwards.  */
      return [&choose] (u32, u128) {
        return choose.below (choose.pick ({ 0x100, 0x3000, 0x3000, 0x110000 }));
      };
    case 8: /* Values that differ only in some bits.  */
      {
        u128 free_bits = 0;
        for (u32 n = choose.between (2, 5); n > 0; n--)
          free_bits |= u128{ choose.pick ({ 1U, 3U }) }
                       << choose.below (type.bits);
        return [=, &choose] (u32, u128) { return choose.wide () & free_bits; };
      }
    default:
      return run;
    }
}

/* Fewer than COUNT are left if some overlap.  */
std::vector<case_range>
draw_cases (dice &choose, const integer_type &type, u32 count, const u128 *near)
{
  const shape next
      = random_shape (choose, type,
                      near != nullptr ? *near - choose.below (4)
                                      : first_value (choose, type, count));
  const u32 range_chance = choose.pick ({ 0, 0, 0, 15, 70 });
  const u128 widest = choose.percent (10) ? of_random_width (choose, type)
                                          : choose.pick ({ 3, 15, 127 });
  std::vector<case_range> drawn;
  u128 previous = 0;
  for (u32 i = 0; i < count; i++)
    {
      const u128 low = type.rank (next (i, previous));
      const u128 width
          = choose.percent (range_chance) ? choose.wide () & widest : 0;
      drawn.push_back ({ low, low + std::min (width, type.mask () - low) });
      previous = type.value_at (drawn.back ().high);
    }

  std::stable_sort (
      drawn.begin (), drawn.end (),
      [] (const auto &a, const auto &b) { return a.low < b.low; });
  std::vector<case_range> cases;
  for (const case_range &range : drawn)
    if (cases.empty () || cases.back ().high < range.low)
      cases.push_back (range);
  if (choose.percent (3))
    cases.front ().low = 0;
  if (choose.percent (3))
    cases.back ().high = type.mask ();
  return cases;
}

} // namespace

std::vector<case_range>
random_cases (dice &choose, const integer_type &type, const u128 *near)
{
  return draw_cases (choose, type, case_count (choose), near);
}

std::vector<case_range>
many_cases (dice &choose, const integer_type &type)
{
  std::vector<case_range> cases;
  while (cases.size () < 1100)
    cases = draw_cases (choose, type, choose.pick ({ 1200, 1200, 1500, 4000 }),
                        nullptr);
  return cases;
}

std::vector<u128>
telling_values (dice &choose, const integer_type &type,
                const std::vector<case_range> &cases)
{
  std::vector<u128> ranks{ 0, type.mask (), type.rank (0), type.rank (0) - 1 };
  u128 before = cases.front ().low;
  for (const case_range &range : cases)
    {
      const u128 inside = range.low + (range.high - range.low) / 2;
      /* The last two fall where a stride or a hash could alias.  */
      ranks.insert (ranks.end (),
                    { range.low - 1, range.low, inside, range.high,
                      range.high + 1, range.low + (range.low - before),
                      before + (range.low - before) / 2 });
      before = range.low;
    }
  for (unsigned bit = 0; bit < type.bits; bit++)
    {
      ranks.push_back (choose.pick (cases).low ^ u128{ 1 } << bit);
      ranks.push_back (type.rank (u128{ 1 } << bit));
    }
  for (int i = 0; i < 8; i++)
    ranks.push_back (choose.wide ());
  const u128 span = cases.back ().high - cases.front ().low;
  if (span < 260)
    for (u32 i = 0; i < span + 8; i++)
      ranks.push_back (cases.front ().low - 4 + i);

  for (u128 &rank : ranks)
    rank = type.value_at (rank);
  std::sort (ranks.begin (), ranks.end ());
  ranks.erase (std::unique (ranks.begin (), ranks.end ()), ranks.end ());
  std::shuffle (ranks.begin (), ranks.end (), choose.engine);
  return ranks;
}

} // namespace switchlower::random
