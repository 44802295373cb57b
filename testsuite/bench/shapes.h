// The switches that are measured: drawn from a seed, or taken from programs.

#ifndef SWITCHLOWER_BENCH_SHAPES_H
#define SWITCHLOWER_BENCH_SHAPES_H

#include "options.h"

#include <random>

namespace switchlower::bench
{

// Holds any signed or unsigned value of up to 64 bits.
using key = __int128;

struct case_range
{
  key low;
  key high;
  unsigned arm;
};

struct shape
{
  std::string name; // A C identifier.
  std::string group;
  std::vector<case_range> cases; // Sorted.
  unsigned bits = 32;
  bool is_signed = false;
  std::string own_arms{}; // Of a real shape: "code" or "const".
  std::string origin{};   // Of a real shape: its package and function.

  // The size of the C type that holds the index.
  unsigned bytes () const;
};

// A stream of its own for each PURPOSE, so that filters change no draw.
class random_source
{
public:
  random_source (unsigned seed, const std::string &purpose);

  // Both ends are included.
  key between (key low, key high);

  std::mt19937_64 engine;
};

// COUNT 32-bit keys with an arm each.
shape sparse_shape (const std::string &name, size_t count, unsigned seed);

// COUNT runs of 8 to 16 keys with an arm each, far apart.
shape clustered_shape (const std::string &name, size_t count, unsigned seed);

// The keys from 0 to COUNT - 1, with an arm each.
shape dense_shape (size_t count);

// The irregular and the dense group.
std::vector<shape> synthetic_shapes (unsigned seed);

// A seeded sample of the real shapes with at least MIN_CASES cases.
std::vector<shape> real_shapes (const options &settings, size_t min_cases,
                                size_t sample);

// The fewest cases of a real shape in the x86-64 benchmarks.
constexpr size_t real_min_cases = 5;

// Those of SHAPES that pass the group and shape filters.
std::vector<shape> select_shapes (const options &settings,
                                  const std::vector<shape> &shapes);

} // namespace switchlower::bench

#endif
