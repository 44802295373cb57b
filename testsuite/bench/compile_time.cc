// Measures what huge switches and ordinary programs cost to compile.

#include "benchmarks.h"
#include "build.h"
#include "kernel.h"
#include "programs.h"
#include "report.h"
#include "shell.h"

#include <algorithm>
#include <sstream>

namespace switchlower::bench
{
namespace
{

constexpr unsigned default_rounds = 3;
constexpr size_t large = 10'000;
constexpr size_t huge = 100'000;

// A compilation this long is steady enough to need no second round.
constexpr double long_seconds = 2;

// The three files with one switch of COUNT cases.
std::vector<fs::path>
write_large_files (const options &settings, size_t count)
{
  const unsigned seed = settings.seed;
  shape eight_arms = sparse_shape ("sparse", count, seed);
  shape own_arms = eight_arms;
  own_arms.name = "constants";
  // More clusters than needed, since one has 12 cases on average.
  shape clustered = clustered_shape ("clustered", count / 10, seed);
  clustered.cases.resize (count);
  random_source random (seed, "eight arms");
  for (shape *of : { &eight_arms, &clustered })
    for (case_range &range : of->cases)
      range.arm = static_cast<unsigned> (random.between (0, 7));

  const std::map<std::string, kernel> kernels = {
    { "sparse", { eight_arms, "code" } },
    { "clustered", { clustered, "code" } },
    { "constants", { own_arms, "const" } },
  };
  std::vector<fs::path> files;
  for (const std::string &name :
       settings.select ("shape", { "sparse", "clustered", "constants" }))
    files.push_back (kernels.at (name).write (
        settings.seed_folder () / std::to_string (count), seed));
  return files;
}

// The best of the rounds of MEASURE, which gives seconds.
double
best_of_rounds (const options &settings,
                const std::function<double ()> &measure)
{
  double best = measure ();
  for (unsigned round = 1;
       round < settings.rounds.value_or (default_rounds) && best < long_seconds;
       ++round)
    best = std::min (best, measure ());
  return best;
}

std::string
compile_file (const compiler &with, const std::string &flags,
              const fs::path &source)
{
  return compile_job (with, "-O2 -fPIE " + flags, source,
                      fs::path (source).replace_extension (".o"))
      .command;
}

void
compare_large_files (const options &settings)
{
  std::vector<row> rows{
    row ().text ("file").labels (settings.compilers).text ("speedup")
  };
  std::vector<double> speedups;
  for (const fs::path &file : write_large_files (settings, large))
    {
      figures seconds;
      for (const compiler &each : settings.compilers)
        seconds.push_back (best_of_rounds (settings, [&] {
          return run (compile_file (each, "", file)).cpu_seconds;
        }));
      speedups.push_back (best_peer (seconds) / seconds[subject]);
      rows.push_back (row ()
                          .text (file.stem ())
                          .numbers (seconds, 3)
                          .number (speedups.back ()));
    }
  rows.push_back (
      row ()
          .text ("geometric mean")
          .texts (std::vector<std::string> (settings.compilers.size ()))
          .number (geometric_mean (speedups)));
  print_table ("CPU seconds to compile, and our speedup over the fastest peer",
               rows);
}

// Builds the probe for the subject, and gives the flag that loads it.
std::string
build_probe (const options &settings)
{
  const compiler &ours = settings.compilers[subject];
  const fs::path source = settings.source_tree / "testsuite/bench/probe.cc";
  const fs::path probe = settings.out / "probe.so";
  std::string folder = run (ours.command + " -print-file-name=plugin").output;
  folder.pop_back ();
  build (settings, { { probe,
                       format ("g++ -std=gnu++17 -shared -fPIC -fno-rtti "
                               "-static-libstdc++ -Wl,--exclude-libs,ALL -I%s "
                               "-isystem %s/include %s -o %s",
                               quote (settings.source_tree / "plugin"),
                               quote (folder), quote (source), quote (probe)),
                       ours.version + read_file (source) } });
  return "-fplugin=" + quote (probe);
}

struct pass_cost
{
  double seconds = 0;
  double kilobytes = 0;
  double whole_seconds = 0;
};

// Runs a COMMAND that loads the probe, and sums over its units.
pass_cost
run_probed (const std::string &command)
{
  const command_result result = run (command);
  pass_cost total;
  total.whole_seconds = result.cpu_seconds;
  std::istringstream lines (result.output);
  for (pass_cost unit; lines >> unit.seconds >> unit.kilobytes;)
    {
      total.seconds += unit.seconds;
      total.kilobytes += unit.kilobytes;
    }
  if (total.seconds == 0)
    throw std::runtime_error ("the probe saw no lowering in: " + command);
  return total;
}

pass_cost
cost_of_file (const options &settings, const std::string &probe,
              const fs::path &file)
{
  const compiler &ours = settings.compilers[subject];
  pass_cost cost = run_probed (
      compile_file (ours, probe + " -fplugin-arg-probe-memory", file));
  cost.seconds = untimed;
  best_of_rounds (settings, [&] {
    const pass_cost round = run_probed (compile_file (ours, probe, file));
    cost.seconds = std::min (cost.seconds, round.seconds);
    return round.whole_seconds;
  });
  return cost;
}

void
measure_growth (const options &settings, const std::string &probe)
{
  std::vector<row> rows{ row ().texts ({ "file", "ms", "ms at 100,000",
                                         "growth", "KiB", "KiB at 100,000",
                                         "growth", "whole s at 100,000" }) };
  const std::vector<fs::path> files = write_large_files (settings, large);
  const std::vector<fs::path> huge_files = write_large_files (settings, huge);
  for (size_t i = 0; i < files.size (); ++i)
    {
      const pass_cost before = cost_of_file (settings, probe, files[i]);
      const pass_cost after = cost_of_file (settings, probe, huge_files.at (i));
      rows.push_back (
          row ()
              .text (files[i].stem ())
              .numbers ({ 1000 * before.seconds, 1000 * after.seconds,
                          after.seconds / before.seconds },
                        1)
              .numbers ({ before.kilobytes, after.kilobytes }, 0)
              .numbers (
                  { after.kilobytes / before.kilobytes, after.whole_seconds },
                  1));
    }
  print_table ("The pass's own time and memory", rows);
}

// The pass's share is exact.  The whole time also shows loading the plugin and
// what its output costs later passes, but varies by a percent or so.
void
measure_share (const options &settings, const std::string &probe,
               const std::vector<program> &programs)
{
  const std::string &base = settings.compilers[baseline].label;
  std::vector<row> rows{ row ().texts ({ "program", base + " s", "its pass, ms",
                                         "our s", "our pass, ms", "our pass, %",
                                         "pass adds, %", "whole adds, %" }) };
  const auto add_row
      = [&] (const std::string &name, const std::vector<pass_cost> &costs) {
          const pass_cost &ours = costs[subject];
          const pass_cost &stock = costs[baseline];
          rows.push_back (row ().text (name).numbers (
              { stock.whole_seconds, 1000 * stock.seconds, ours.whole_seconds,
                1000 * ours.seconds, 100 * ours.seconds / ours.whole_seconds,
                100 * (ours.seconds - stock.seconds) / stock.whole_seconds,
                100 * (ours.whole_seconds / stock.whole_seconds - 1) }));
        };

  const fs::path scratch = settings.seed_folder () / "objects";
  fs::create_directories (scratch);
  std::vector<pass_cost> totals (baseline + 1);
  for (const program &what : programs)
    {
      if (what.role == "reference")
        continue;
      std::vector<pass_cost> costs (totals.size (), { untimed, 0, untimed });
      for (unsigned round = 0; round < settings.rounds.value_or (1); ++round)
        for (const size_t who : { subject, baseline })
          {
            const pass_cost cost = run_probed (
                format ("cd %s && %s", quote (scratch),
                        compile_command (what, settings.compilers[who],
                                         "-w " + probe)));
            if (cost.whole_seconds < costs[who].whole_seconds)
              costs[who] = cost;
          }
      for (const size_t who : { subject, baseline })
        {
          totals[who].seconds += costs[who].seconds;
          totals[who].whole_seconds += costs[who].whole_seconds;
        }
      add_row (what.name, costs);
    }
  add_row ("all", totals);
  print_table ("Compile time of the real programs", rows);
}

} // namespace

void
bench_compile_time (const options &settings)
{
  for (const std::string &part :
       settings.select ("part", { "files", "growth", "share" }))
    {
      const std::string probe = part == "files" ? "" : build_probe (settings);
      const std::vector<program> programs = part == "share"
                                                ? prepare_programs (settings)
                                                : std::vector<program> ();
      if (!settings.measures ())
        continue;
      if (part == "files")
        compare_large_files (settings);
      else if (part == "growth")
        measure_growth (settings, probe);
      else
        measure_share (settings, probe, programs);
    }
}

} // namespace switchlower::bench
