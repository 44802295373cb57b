// Times scanner loops on texts whose runs are short or long.

#include "benchmarks.h"
#include "texts.h"
#include "trials.h"

namespace switchlower::bench
{
namespace
{

struct scanner
{
  std::string file;
  std::string kernel;
  std::string stops; // The first is also the kernel's key.
};

const std::vector<scanner> scanners = {
  { "scanners.c", "bounded_switch", "\"\\\n" },
  { "scanners.c", "if_chain", " (.," },
  { "scanners.c", "class_table", " (.," },
  { "scanners.c", "delimiter", ";\n" },
  { "scanners.c", "indexed", "<&" },
  { "scanners.c", "sentinel", "<>&" },
  { "scanners.c", "counter", "\n\t" },
  { "scanners.c", "goto_loop", "\"\\\n" },
  { "scanners.c", "struct_cursor", ",\"\n" },
  { "scanners.c", "line_counter", "\n" },
  { "scanners.c", "escaper", "\"\\\n\t" },
  { "scanners.c", "copier", "%+" },
  { "iterators.cc", "string_view", ";=" },
  { "iterators.cc", "find_if", "/?#" },
};

void
print_results (const options &settings, const std::vector<std::string> &runs,
               const std::vector<trial> &trials)
{
  std::vector<row> rows{ row ().text ("kernel").texts (runs) };
  summaries by_run;
  summaries by_run_over_baseline;
  for (const trial &timed : trials)
    {
      const figures &times = timed.nanoseconds;
      if (timed.input == runs.front ())
        rows.emplace_back ().text (timed.kernel);
      rows.back ().text (times_and_speedup (times, 3));
      by_run[timed.input].add (timed.kernel, over_best_peer (times));
      by_run_over_baseline[timed.input].add (timed.kernel,
                                             over_baseline (times));
    }
  if (!settings.brief)
    print_table ("Nanoseconds a byte, by mean run: best peer / ours = speedup",
                 rows);
  by_run.print ("Speedup over the best peer", "mean run");
  if (settings.compilers.size () > baseline + 1)
    by_run_over_baseline.print (
        "Speedup over " + settings.compilers[baseline].label, "mean run");
}

} // namespace

void
bench_runs (const options &settings)
{
  const std::vector<std::string> runs
      = settings.select ("input", { "1", "8", "32", "256" });
  std::vector<trial> trials;
  for (const auto &[file, kernel, stops] : scanners)
    if (settings.selects ("shape", kernel))
      for (const std::string &run : runs)
        trials.push_back ({ kernel,
                            { file },
                            run,
                            std::make_shared<std::string> (text_of_runs (
                                std::stoi (run), stops, settings.seed)),
                            static_cast<unsigned> (stops.front ()) });
  build_trials (settings, trials);
  if (!settings.measures ())
    return;
  time_trials (settings, trials);
  print_results (settings, runs, trials);
}

} // namespace switchlower::bench
