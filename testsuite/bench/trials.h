// Builds and times the kernels that are written out in kernels/.

#ifndef SWITCHLOWER_BENCH_TRIALS_H
#define SWITCHLOWER_BENCH_TRIALS_H

#include "report.h"

#include <memory>

namespace switchlower::bench
{

// One way to compile a file of kernels.
struct unit
{
  std::string file;
  std::string level = "O2";
  bool as_cxx = false; // Whatever the file's name says.
  bool with_lto = false;
};

// One kernel on one input.
struct trial
{
  std::string kernel;
  unit from;
  std::string input;
  std::shared_ptr<const std::string> text; // Of text_size bytes.
  unsigned key = 0;
  figures nanoseconds{}; // For each byte of the text.
};

void build_trials (const options &settings, const std::vector<trial> &trials);

// Fills in their times, and throws if two builds disagree.
void time_trials (const options &settings, std::vector<trial> &trials);

} // namespace switchlower::bench

#endif
