// Facts about a chain of string comparisons.

#include "core/strings/chain.h"

#include <algorithm>
#include <limits>
#include <set>

namespace switchlower::strings
{

reach
reach_of (const pattern &match)
{
  const std::size_t readable
      = std::max (match.seen.readable, match.bytes.size ());
  const bool terminated = match.bytes.find ('\0') != std::string::npos;
  return { readable, terminated ? std::numeric_limits<std::size_t>::max ()
                                : std::max (match.seen.scannable, readable) };
}

std::size_t
count_literals (const chain &tests, std::size_t shortest)
{
  std::set<std::string_view> literals;
  for (const length_class &lengths : tests)
    for (const pattern &match : lengths.patterns)
      if (match.bytes.size () >= shortest)
        literals.insert (match.bytes);
  return literals.size ();
}

} // namespace switchlower::strings
