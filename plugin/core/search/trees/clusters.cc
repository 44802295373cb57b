#include "core/search/trees/clusters.h"

#include <algorithm>
#include <cmath>

namespace switchlower
{
namespace
{

double
span (const piece &first, const piece &last)
{
  return static_cast<double> (last.high - first.low) + 1;
}

std::vector<cluster>
cluster_at (const search &s, const region &live, double density)
{
  const std::vector<piece> &pieces = live.pieces;
  std::vector<cluster> found;
  for (std::size_t i = 0; i < pieces.size (); ++i)
    {
      if (pieces[i].arm == s.problem.default_arm)
        continue;
      cluster next{ i, i, pieces[i].low == pieces[i].high ? 1U : 2U,
                    pieces[i].weight };
      while (!found.empty ())
        {
          const cluster &before = found.back ();
          const std::size_t both = before.comparisons + next.comparisons;
          if (span (pieces[before.first], pieces[i])
              > density * static_cast<double> (both))
            break;
          next = { before.first, i, both, before.weight + next.weight };
          found.pop_back ();
        }
      found.push_back (next);
    }
  return found;
}

double
work_in (const cluster &c)
{
  return static_cast<double> (std::min (c.comparisons, tuning::table_work));
}

} // namespace

std::vector<cluster>
find_clusters (const search &s, const region &live)
{
  return cluster_at (
      s, live, s.allows (live, lowering::table) ? s.options.density () : 0);
}

std::size_t
tuned_median (const search &s, const region &live,
              const std::vector<cluster> &clusters, double bias)
{
  if (clusters.size () < 2)
    {
      const std::vector<cluster> cases = cluster_at (s, live, 0);
      return cases.size () < 2 ? middle_median (live)
                               : tuned_median (s, live, cases, bias);
    }
  double weight = 0;
  double work = 0;
  for (const cluster &c : clusters)
    {
      weight += c.weight;
      work += work_in (c);
    }
  // The best tree is about as deep as the entropy of what it tells apart, so
  // the cut that splits both weight and work evenly leaves the least.
  double left_weight = 0;
  double left_work = 0;
  double least = unbounded;
  std::size_t chosen = 0;
  for (std::size_t i = 0; i + 1 < clusters.size (); ++i)
    {
      left_weight += clusters[i].weight;
      left_work += work_in (clusters[i]);
      const double left = bias * left_weight * std::log2 (1 + left_work);
      const double right
          = (weight - left_weight) * std::log2 (1 + work - left_work);
      if (std::abs (left - right) < least)
        {
          least = std::abs (left - right);
          chosen = i;
        }
    }
  // The gap goes to the side whose far end needs a range check anyway.
  return clusters.front ().first == 0 ? clusters[chosen].last
                                      : clusters[chosen + 1].first - 1;
}

std::size_t
middle_median (const region &live)
{
  return live.pieces.size () / 2 - 1;
}

std::size_t
densest_median (const search &s, const region &live)
{
  const std::vector<piece> &pieces = live.pieces;
  const std::vector<cluster> cases = cluster_at (s, live, 0);
  const auto density = [&] (std::size_t first, std::size_t last) {
    return static_cast<double> (last - first + 1)
           / span (pieces[cases[first].first], pieces[cases[last].last]);
  };
  // A lone case is perfectly dense; keeping to the middle half stops the tree
  // from shedding them one at a time.
  const std::size_t margin = cases.size () / 4;
  double densest = 0;
  std::size_t chosen = middle_median (live);
  for (std::size_t i = margin; i + 1 + margin < cases.size (); ++i)
    {
      const double both = density (0, i) + density (i + 1, cases.size () - 1);
      if (both > densest)
        {
          densest = both;
          chosen = cases[i + 1].first - 1;
        }
    }
  return chosen;
}

} // namespace switchlower
