// One test that divides a region, with any plan on either side.
//
//   if (x <= median) ... else ...
//   if (x == hottest) ... else ...
//   if (x - low <= width) the heaviest cluster; else the outliers

#include "core/search/strategies.h"
#include "core/search/trees/clusters.h"

#include <algorithm>
#include <cmath>

namespace switchlower
{
namespace
{

// Pieces FIRST to LAST, against the rest.
using division = std::pair<std::size_t, std::size_t>;

void
divide (search &s, const region &live, division cut, contest &best)
{
  const auto begin = live.pieces.begin ();
  const auto first = begin + static_cast<std::ptrdiff_t> (cut.first);
  const auto end = begin + static_cast<std::ptrdiff_t> (cut.second + 1);
  const neighbours others{ first != begin, end != live.pieces.end () };
  const interval keys{ first->low, end[-1].high };
  const bool subtracts = others.below && others.above && keys.low != keys.high;

  region inner = live.with ({ first, end });
  std::vector<piece> outside (begin, first);
  outside.insert (outside.end (), end, live.pieces.end ());
  const region outer = live.with (std::move (outside));

  value condition;
  if (subtracts)
    {
      inner = rebased (inner, keys.low, live.space.bits);
      condition = binary (opcode::at_most, inner.subject, keys.high - keys.low);
    }
  else
    condition = within (live, keys, others);

  const test_price price = s.model.test (condition, live.subject);
  double left = best.bound ()
                - s.model.score (
                    s.model.branch (price, inner.weight (), outer.weight ()));
  const std::optional<plan> yes = s.solve (inner, left - s.floor (outer));
  if (!yes)
    return;
  left -= s.model.score (yes->price);
  const std::optional<plan> no = s.solve (outer, left);
  if (!no)
    return;
  plan whole = s.branch (condition, price, *yes, *no);
  whole.uses |= { subtracts          ? lowering::interval
                  : end - first == 1 ? lowering::chain
                                     : lowering::tree };
  best.offer (std::move (whole));
}

// A piece or cluster that holds SHARE of the weight, to be tested for first.
void
add_heavy_parts (const search &s, const region &live,
                 const std::vector<cluster> &clusters, double share,
                 std::vector<division> &cuts)
{
  const std::vector<piece> &pieces = live.pieces;
  const double enough = share * live.weight ();
  const auto lighter
      = [] (const auto &a, const auto &b) { return a.weight < b.weight; };
  const bool intervals = s.options.allows (lowering::interval);

  const auto hottest
      = std::max_element (pieces.begin (), pieces.end (), lighter);
  if (hottest->weight >= enough && s.options.allows (lowering::chain)
      && (intervals || hottest->low == hottest->high))
    cuts.emplace_back (hottest - pieces.begin (), hottest - pieces.begin ());

  const auto heaviest
      = std::max_element (clusters.begin (), clusters.end (), lighter);
  if (intervals && clusters.size () > 1 && heaviest->weight >= enough
      && heaviest->first != heaviest->last)
    cuts.emplace_back (heaviest->first, heaviest->last);
}

// A hash table has a power of two of slots, so for size it pays to cut off
// just enough cases to fill one.
std::optional<division>
filling_a_hash (const search &s, const region &live,
                const std::vector<cluster> &clusters)
{
  if (!s.options.for_size || !s.options.data_tables
      || !s.allows (live, lowering::hash)
      || live.pieces.size () <= tuning::large_for_size)
    return {};
  const unsigned bits = bit_width (count_comparisons (s.problem, live.pieces));
  const std::size_t slots = std::size_t{ 1 } << (bits - 1);
  std::size_t room = slots - slots / 32;
  for (std::size_t i = 0; i + 1 < clusters.size (); ++i)
    {
      room -= std::min (room, clusters[i].comparisons);
      if (clusters[i + 1].comparisons > room)
        return division{ 0, clusters[i].last };
    }
  return {};
}

// Whether a tree down to CLUSTERS could score less than BOUND.  A comparison
// may serve two branches, so a test is taken to cost a little less than one
// alone.
bool
tree_may_win (const search &s, const region &live,
              const std::vector<cluster> &clusters, double bound)
{
  const double weight = live.weight ();
  double entropy = 0;
  for (const cluster &c : clusters)
    entropy += c.weight * std::log2 (weight / c.weight);
  const key middle = live.pieces[middle_median (live)].high;
  const value test = within (live, { middle, middle }, { true, true });
  const cost each
      = s.model.branch (s.model.test (test, live.subject), 0.5, 0.5);
  return s.model.score ({ tuning::shared_test_share * entropy * each.cycles,
                          static_cast<double> (clusters.size ()) * each.bytes })
         < bound;
}

// Divides LIVE at its median, now that a hash serves it whole.  A hash of each
// half would only be the same again behind one more test.
void
rival_hash (search &s, const region &live, const std::vector<cluster> &clusters,
            contest &best)
{
  if (!tree_may_win (s, live, clusters, best.bound ()))
    return;
  region unhashed = live;
  unhashed.barred |= { lowering::hash };
  divide (s, unhashed, { 0, tuned_median (s, live, clusters, 1) }, best);
}

// The likeliest first.
std::vector<division>
divisions (const search &s, const region &live,
           const std::vector<cluster> &clusters, bool with_medians)
{
  if (s.options.median == median_rule::middle)
    return { { 0, middle_median (live) } };
  if (s.options.median == median_rule::densest)
    return { { 0, densest_median (s, live) } };

  std::vector<division> cuts;
  add_heavy_parts (
      s, live, clusters,
      live.thorough ? tuning::heavy_at_root : tuning::heavy_below_root, cuts);
  if (const auto cut = filling_a_hash (s, live, clusters))
    cuts.push_back (*cut);
  if (!with_medians)
    return cuts;
  cuts.emplace_back (0, tuned_median (s, live, clusters, 1));
  if (live.thorough && s.options.for_size)
    for (const std::size_t last :
         { densest_median (s, live), tuned_median (s, live, clusters, 4) })
      if (std::find (cuts.begin (), cuts.end (), division{ 0, last })
          == cuts.end ())
        cuts.emplace_back (0, last);
  return cuts;
}

} // namespace

void
propose_division (search &s, const region &live, contest &best)
{
  const std::size_t count = live.pieces.size ();
  const bool searched = count <= comparison_search_limit (s, live);
  const bool served = best.winner ().has_value ();
  if ((searched && (count <= tuning::too_small_to_divide || !live.thorough))
      || best.settled_by_force ()
      || (served && (s.options.quick || s.exhausted ()))
      || s.floor (live) >= best.bound ())
    return;
  const bool large = count > (s.options.for_size ? tuning::large_for_size
                                                 : tuning::large_for_speed);
  const bool hashed = large && served && s.options.median == median_rule::tuned
                      && best.winner ()->uses.has (lowering::hash);
  const std::vector<cluster> clusters = find_clusters (s, live);
  // Without evidence, each half of one cluster would get the same table again.
  const bool tabled = large && served && clusters.size () == 1
                      && !s.options.for_size && !s.problem.has_evidence;
  for (const division &cut : divisions (s, live, clusters, !hashed && !tabled))
    {
      divide (s, live, cut, best);
      if (!live.thorough || (large && !served))
        break;
    }
  // For size, each part that fills a hash would build the same tree again.
  if (hashed && (live.thorough || !s.options.for_size))
    rival_hash (s, live, clusters, best);
}

} // namespace switchlower
