// Loads compiled kernels into this process and times them.

#ifndef SWITCHLOWER_BENCH_TIMING_H
#define SWITCHLOWER_BENCH_TIMING_H

#include "report.h"

#include <functional>

namespace switchlower::bench
{

// Links OBJECTS into LIBRARY and gives its handle.  Each follows a copy of PAD,
// so that its place in a cache line does not depend on the sizes of the others.
void *link_and_load (const fs::path &library, const fs::path &pad,
                     const std::vector<fs::path> &objects);

// Runs the kernel called NAME once, and gives its nanoseconds for each input.
double time_kernel (void *library, const std::string &name, const void *input,
                    size_t count, std::string &checksum);

// Has TIME run each compiler's build of WHAT once, and lowers BEST where it did
// better.  Throws if their checksums differ.
void
race (const options &settings, const std::string &what, unsigned round,
      figures &best,
      const std::function<double (size_t who, std::string &checksum)> &time);

} // namespace switchlower::bench

#endif
