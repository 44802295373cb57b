// The benchmark's command line.

#ifndef SWITCHLOWER_BENCH_OPTIONS_H
#define SWITCHLOWER_BENCH_OPTIONS_H

#include "text.h"

#include <map>
#include <optional>

namespace switchlower::bench
{

struct compiler
{
  std::string label;
  std::string command; // Shell words: the program and its flags.
  std::string version;
};

struct options
{
  std::string benchmark;
  // The subject, then the baseline, then the other peers.
  std::vector<compiler> compilers;
  fs::path source_tree = ".";
  fs::path out = "bench-out";
  unsigned seed = 1;
  std::optional<unsigned> sample;
  std::optional<unsigned> rounds;
  std::optional<unsigned> placements;
  std::optional<unsigned> jobs;
  bool brief = false;
  std::map<std::string, std::string> filters;

  // Whether the filter called AXIS, if given, lets NAME through.
  bool selects (const std::string &axis, const std::string &name) const;

  // Those of NAMES that it lets through.  Throws if there are none.
  std::vector<std::string> select (const std::string &axis,
                                   const std::vector<std::string> &names) const;

  bool
  measures () const
  {
    return selects ("step", "measure");
  }

  // Where this benchmark keeps what it makes from the seed.
  fs::path
  seed_folder () const
  {
    return out / benchmark / format ("seed-%d", seed);
  }
};

// Functions are aligned to 16 bytes, so a 64-byte line has four places for one.
constexpr unsigned most_placements = 4;

constexpr size_t subject = 0;
constexpr size_t baseline = 1;

// Gives nothing if it has only printed the help.
std::optional<options> parse_options (int argc, char **argv);

} // namespace switchlower::bench

#endif
