// Dense clusters of cases, and the medians that a tree can be split at.

#ifndef SWITCHLOWER_CORE_SEARCH_TREES_CLUSTERS_H
#define SWITCHLOWER_CORE_SEARCH_TREES_CLUSTERS_H

#include "core/search/search.h"

namespace switchlower
{

// Pieces FIRST to LAST of a region.
struct cluster
{
  std::size_t first;
  std::size_t last;
  std::size_t comparisons;
  double weight;
};

// The cases of LIVE in runs that are dense enough for a jump table.
std::vector<cluster> find_clusters (const search &s, const region &live);

// Each rule gives the last piece of the left side.

// The cut between clusters that leaves the least expected work, with the left
// side's weight counted BIAS times.
std::size_t tuned_median (const search &s, const region &live,
                          const std::vector<cluster> &clusters, double bias);
std::size_t middle_median (const region &live);
std::size_t densest_median (const search &s, const region &live);

} // namespace switchlower

#endif
