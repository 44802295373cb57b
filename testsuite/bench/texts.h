// The texts that the kernels in kernels/ read, drawn from a seed.

#ifndef SWITCHLOWER_BENCH_TEXTS_H
#define SWITCHLOWER_BENCH_TEXTS_H

#include <string>

namespace switchlower::bench
{

// The length of a kernel's text: too long for a branch predictor to learn.
constexpr size_t text_size = 256 * 1024;

// The text called NAME, such as "prose".
std::string named_text (const std::string &name, unsigned seed);

// Runs of letters, digits and underscores, each ended by one of STOPS.  Their
// lengths have a geometric distribution that starts at 0 and has mean MEAN_RUN.
std::string text_of_runs (unsigned mean_run, const std::string &stops,
                          unsigned seed);

} // namespace switchlower::bench

#endif
