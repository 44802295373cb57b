// The benchmarks.  Each builds, measures and prints; docs/benchmark.md gives
// their methods.

#ifndef SWITCHLOWER_BENCH_BENCHMARKS_H
#define SWITCHLOWER_BENCH_BENCHMARKS_H

#include "options.h"

namespace switchlower::bench
{

void bench_dispatch (const options &settings);
void bench_contexts (const options &settings);
void bench_runs (const options &settings);
void bench_size (const options &settings);
void bench_compile_time (const options &settings);
void bench_programs (const options &settings);
void bench_sparc (const options &settings);
void bench_strings (const options &settings);
void bench_reach (const options &settings);

// Compares the kernels of the real shapes that have at least MIN_CASES cases,
// compiled with FLAGS.
void compare_sizes (const options &settings, const std::string &flags,
                    size_t min_cases);

} // namespace switchlower::bench

#endif
