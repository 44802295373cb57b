// What the parts of the SPARC benchmark share: building a function for an
// emulated processor, and comparing its modelled cycles.

#ifndef SWITCHLOWER_BENCH_SPARC_H
#define SWITCHLOWER_BENCH_SPARC_H

#include "build.h"
#include "report.h"
#include "sparc_emulator.h"

namespace switchlower::bench
{

// One compiler's build, and what running it took.
struct sparc_run
{
  fs::path executable;
  std::string checksum{};
  double cycles = 0;
  // With the waits for memory.
  double cached_cycles = 0;
};

// A piece of work as the subject and the baseline build it.
struct sparc_trial
{
  std::string name;
  // The summaries that it counts in.
  std::vector<std::string> sets;
  std::array<sparc_run, 2> runs{};
};

// The command that links OBJECTS, as shell words, into EXECUTABLE with the
// function ENTRY as its entry point.
std::string sparc_link_command (const options &settings,
                                const std::string &objects,
                                const std::string &entry,
                                const fs::path &executable);

// The words that link in newlib, for a board with no console.
std::string with_newlib (const options &settings);

// NUMBER as SPARC stores it in SIZE bytes.
std::string big_endian (uint64_t number, unsigned size);

// Calls the entry point of MACHINE with ADDRESS and COUNT, and records in RUN
// its result and its cycles on CPU, divided by ROUNDS.
void time_call (const std::string &cpu, sparc_emulator &machine,
                uint32_t address, uint32_t count, double rounds,
                sparc_run &run);

// Calls MEASURE with the number of each of TRIALS and each of its runs, then
// checks that the runs agree and prints them.
void compare_runs (const options &settings, const std::string &cpu,
                   const std::string &title, std::vector<sparc_trial> &trials,
                   const std::function<void (size_t, sparc_run &)> &measure);

// The parts.
void compare_sparc_kernels (const options &settings, const std::string &cpu);
void compare_longest_paths (const options &settings, const std::string &cpu);
void compare_sparc_programs (const options &settings, const std::string &cpu);
void compare_sparc_program_sizes (const options &settings,
                                  const std::string &cpu);
void compare_sparc_strings (const options &settings, const std::string &cpu);

} // namespace switchlower::bench

#endif
