// A perfect hash with a multiplier for each size of subject:
//
//   slot = key * multipliers[size] >> shift
//
// The multiplier is loaded while the key is, so this is as quick as a hash of
// one level, and yet fills its table as one of two does.  No literal's key gets
// its slot at another size, so a subject with its words has its size too.

#include "core/strings/planner.h"

#include "core/cost/tuning.h"

#include <algorithm>
#include <random>

namespace switchlower::strings
{

// Slot 0 stays empty, for the sizes that no literal has.
std::optional<std::vector<std::uint64_t>>
find_multipliers (const lookup &table, const std::vector<std::uint64_t> &keys,
                  unsigned bits)
{
  using numbers = std::vector<std::uint64_t>;
  std::vector<std::pair<numbers, std::size_t>> groups (table.longest + 1);
  for (std::size_t i = 0; i < keys.size (); ++i)
    {
      const std::size_t size = table.entries[i].text.size ();
      groups[size].first.push_back (keys[i]);
      groups[size].second = size;
    }
  std::stable_sort (groups.begin (), groups.end (), [] (auto &a, auto &b) {
    return a.first.size () > b.first.size ();
  });

  // The standard fixes this sequence, so every build finds the same hash.
  std::mt19937_64 random; // NOLINT(cert-msc51-cpp)
  numbers multipliers (groups.size ());
  // The key in each slot, or zero, and the slots of the sizes that are done.
  numbers owners (std::size_t{ 1 } << bits);
  numbers settled;
  const auto slot = [&] (std::uint64_t key, std::uint64_t multiplier) {
    return key * multiplier >> (64 - bits);
  };
  const auto place = [&] (const numbers &group, std::uint64_t by) {
    const auto is_found_now
        = [&] (std::uint64_t at) { return slot (owners[at], by) == at; };
    const auto is_found_before = [&] (std::uint64_t key) {
      return std::any_of (
          multipliers.begin (), multipliers.end (),
          [&] (auto other) { return slot (key, other) == slot (key, by); });
    };
    auto next = group.begin ();
    for (; next != group.end () && owners[slot (*next, by)] == 0; ++next)
      owners[slot (*next, by)] = *next;
    if (next == group.end ()
        && std::none_of (group.begin (), group.end (), is_found_before)
        && std::none_of (settled.begin (), settled.end (), is_found_now))
      return true;
    while (next != group.begin ())
      owners[slot (*--next, by)] = 0;
    return false;
  };
  for (const auto &[group, size] : groups)
    for (unsigned tries = 0; !group.empty () && multipliers[size] == 0; ++tries)
      if (tries == tuning::most_multipliers_tried)
        return std::nullopt;
      else if (const std::uint64_t by = random () | 1; place (group, by))
        {
          multipliers[size] = by;
          for (const std::uint64_t key : group)
            settled.push_back (slot (key, by));
        }
  return multipliers;
}

} // namespace switchlower::strings
