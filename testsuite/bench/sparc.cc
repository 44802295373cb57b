// Runs the parts of the SPARC benchmark, and does what is common to them.

#include "sparc.h"

#include "benchmarks.h"
#include "shell.h"

namespace switchlower::bench
{

std::string
sparc_link_command (const options &settings, const std::string &objects,
                    const std::string &entry, const fs::path &executable)
{
  return format ("%s -nostdlib -Wl,--gc-sections -e %s %s -lgcc -o %s",
                 settings.compilers[baseline].command, entry, objects,
                 quote (executable));
}

std::string
with_newlib (const options &settings)
{
  return format (
      "-O2 -specs=newlib.specs %s -lm -lc",
      quote (settings.source_tree / "testsuite/runtime/newlib-system.c"));
}

std::string
big_endian (uint64_t number, unsigned size)
{
  std::string bytes;
  while (size-- > 0)
    bytes += static_cast<char> (number >> 8 * size);
  return bytes;
}

void
time_call (const std::string &cpu, sparc_emulator &machine, uint32_t address,
           uint32_t count, double rounds, sparc_run &run)
{
  const std::unique_ptr<cycle_model> model = make_cycle_model (cpu);
  run.checksum = std::to_string (machine.call (
      address, count, [&] (const executed &next) { model->add (next); }));
  run.cycles = static_cast<double> (model->cycles) / rounds;
  run.cached_cycles
      = run.cycles + static_cast<double> (model->miss_cycles) / rounds;
}

void
compare_runs (const options &settings, const std::string &cpu,
              const std::string &title, std::vector<sparc_trial> &trials,
              const std::function<void (size_t, sparc_run &)> &measure)
{
  if (!settings.measures () || trials.empty ())
    return;
  in_parallel (
      2 * trials.size (),
      [&] (size_t i) { measure (i / 2, trials[i / 2].runs[i % 2]); },
      settings.jobs);

  const bool has_caches = trials[0].runs[baseline].cached_cycles
                          > trials[0].runs[baseline].cycles;
  std::vector<row> rows{ row ().texts (
      { "name", "bytes", "ours", "cycles", "ours", "speedup" }) };
  if (has_caches)
    rows[0].text ("with caches");
  summaries plain;
  summaries cached;
  for (const auto &[name, sets, runs] : trials)
    {
      const sparc_run &ours = runs[subject];
      const sparc_run &stock = runs[baseline];
      check_agreement (settings, name, { ours.checksum, stock.checksum });
      const double speedup = stock.cycles / ours.cycles;
      const double cached_speedup = stock.cached_cycles / ours.cached_cycles;
      for (const std::string &set : sets)
        {
          plain[set].add (name, speedup);
          cached[set].add (name, cached_speedup);
        }
      rows.emplace_back ()
          .text (name)
          .numbers (object_bytes ({ stock.executable, ours.executable }), 0)
          .numbers ({ stock.cycles, ours.cycles }, 1)
          .number (speedup, 3);
      if (has_caches)
        rows.back ().number (cached_speedup, 3);
    }
  const std::string heading = format ("%s on %s", title, cpu);
  if (!settings.brief)
    print_table (format ("%s: %s, then ours", heading,
                         settings.compilers[baseline].label),
                 rows);
  plain.print (heading + ": speedup in modelled cycles", "set");
  if (has_caches)
    cached.print (heading + ": speedup with caches and PROM", "set");
}

void
bench_sparc (const options &settings)
{
  const std::vector<std::string> cpus = settings.select ("cpu", modelled_cpus);
  const std::map<std::string, void (*) (const options &, const std::string &)>
      timed_parts = { { "cycles", compare_sparc_kernels },
                      { "longest", compare_longest_paths },
                      { "programs", compare_sparc_programs },
                      { "strings", compare_sparc_strings } };
  // The processors share their instructions, so for size one stands for all.
  for (const std::string &part :
       settings.select ("part", { "cycles", "longest", "strings", "programs",
                                  "program-size", "size" }))
    if (part == "size")
      compare_sizes (settings, "-Os -mcpu=" + cpus.front (), 1);
    else if (part == "program-size")
      compare_sparc_program_sizes (settings, cpus.front ());
    else
      for (const std::string &cpu : cpus)
        timed_parts.at (part) (settings, cpu);
}

} // namespace switchlower::bench
