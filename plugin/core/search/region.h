// The keys that reach one point of a plan, and the value that holds them there.

#ifndef SWITCHLOWER_CORE_SEARCH_REGION_H
#define SWITCHLOWER_CORE_SEARCH_REGION_H

#include "core/ir/lowering.h"
#include "core/ir/value.h"

namespace switchlower
{

struct region
{
  // The index, or something already computed from it.
  value subject;
  key_space space;
  // Never empty.
  std::vector<piece> pieces;
  // Lowerings that are pointless after the steps that led here.
  lowering_set barred;
  // Whether to try several ways of dividing it, not only the likeliest.
  bool thorough = false;

  // The same place in the plan, reached by SOME keys only.
  region with (std::vector<piece> some) const;
  // The keys renumbered as the unsigned value DERIVED.
  region renumbered (value derived, std::vector<piece> some) const;

  double weight () const;
  std::optional<arm_id> only_arm () const;
};

double weight_of (const std::vector<piece> &pieces);

// Which other keys an interval must be told apart from.
struct neighbours
{
  bool below;
  bool above;
};

// The simplest condition that holds for KEYS and for none of their neighbours.
value within (const region &live, interval keys, neighbours others);

// LIVE with ORIGIN as key 0, modulo 2^BITS, which must keep its keys apart.
region rebased (const region &live, key origin, unsigned bits);

// The pieces of LIVE up to the key LAST, and those after it.
std::pair<std::vector<piece>, std::vector<piece>> split_at (const region &live,
                                                            key last);

// Keys from ORIGIN to ORIGIN + EXTENT, modulo 2^BITS.
struct arc
{
  key origin;
  key extent;
  unsigned bits;
};

// The shortest arc that holds every key of LIVE.
arc whole_arc (const region &live);
// The shortest arc outside which all keys of LIVE reach the same arm.
arc busy_arc (const region &live);

} // namespace switchlower

#endif
