// Runs shell commands.  Compilers are given as shell words, like make's CC.

#ifndef SWITCHLOWER_BENCH_SHELL_H
#define SWITCHLOWER_BENCH_SHELL_H

#include "text.h"

#include <functional>
#include <optional>

namespace switchlower::bench
{

// FILE as one shell word.
std::string quote (const fs::path &file);

struct command_result
{
  std::string output;
  double cpu_seconds; // User and system time, children included.
};

// Throws if COMMAND fails.  Its diagnostics go to our standard error.
command_result run (const std::string &command);

// Calls TASK with 0 .. COUNT - 1, THREADS at a time or else on all processors.
void in_parallel (size_t count, const std::function<void (size_t)> &task,
                  std::optional<unsigned> threads = {});

} // namespace switchlower::bench

#endif
