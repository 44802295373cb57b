// The dispatch kernels on SPARC: their mean cycles and their longest paths.

#include "inputs.h"
#include "kernel.h"
#include "shell.h"
#include "sparc.h"

#include <regex>

namespace switchlower::bench
{
namespace
{

// The models learn nothing but what the caches hold, so a short input does.
constexpr size_t input_count = 1024;
constexpr unsigned default_sample = 24;

std::vector<kernel>
choose_kernels (const options &settings, const std::vector<std::string> &forms)
{
  std::vector<shape> shapes = synthetic_shapes (settings.seed);
  for (const shape &real : real_shapes (
           settings, real_min_cases, settings.sample.value_or (default_sample)))
    shapes.push_back (real);
  std::vector<kernel> kernels;
  for (const std::string &form : forms)
    for (const shape &of : select_shapes (settings, shapes))
      for (const std::string &arms : settings.select ("arms", arm_kinds))
        kernels.push_back ({ of, arms, form });
  return kernels;
}

// What the compiler said of the switches in EXECUTABLE.
fs::path
report_file (fs::path executable)
{
  return executable.replace_extension ("txt");
}

std::vector<sparc_trial>
build_kernels (const options &settings, const std::string &cpu,
               const std::vector<kernel> &kernels)
{
  std::vector<sparc_trial> trials;
  std::vector<job> jobs;
  for (const kernel &code : kernels)
    {
      const std::string set = code.of.group + " " + code.form + " ";
      sparc_trial &trial = trials.emplace_back (
          sparc_trial{ code.name (), { set + code.arms } });
      if (code.arms != "work")
        trial.sets.push_back (set + "code and const");
      const fs::path source
          = code.write (settings.seed_folder () / "src", settings.seed);
      for (const size_t who : { subject, baseline })
        {
          const compiler &with = settings.compilers[who];
          const fs::path object = settings.seed_folder ()
                                  / (with.label + "-" + cpu)
                                  / (code.name () + ".o");
          const fs::path executable
              = fs::path (object).replace_extension ("elf");
          const std::string report = quote (report_file (executable));
          job work = compile_job (
              with,
              format ("-O2 -mcpu=%s -fopt-info-optimized=%s", cpu, report),
              source, object);
          work.command = format (": >%s && %s && %s", report, work.command,
                                 sparc_link_command (settings, quote (object),
                                                     code.name (), executable));
          jobs.push_back (work);
          trial.runs[who].executable = executable;
        }
    }
  build (settings, jobs);
  return trials;
}

uint32_t
place_input (sparc_emulator &machine, const shape &of,
             const std::vector<key> &values)
{
  std::string bytes;
  for (const key value : values)
    bytes += big_endian (static_cast<uint64_t> (value), of.bytes ());
  return machine.place (bytes);
}

// Both ends of each case and of each gap.  At the ends of the type they wrap.
std::vector<key>
ends_of_pieces (const shape &of)
{
  const key middle = key{ 1 } << (of.bits - 1);
  std::vector<key> values{ -1, 0, middle - 1, middle };
  for (const case_range &range : of.cases)
    values.insert (values.end (),
                   { range.low - 1, range.low, range.high, range.high + 1 });
  return values;
}

// The most cycles that one call within a kernel takes, from the callee's first
// instruction until its return.
void
time_longest_call (const std::string &cpu, const shape &of, sparc_run &run)
{
  sparc_emulator machine (run.executable);
  const std::unique_ptr<cycle_model> model = make_cycle_model (cpu);
  const std::vector<key> values = ends_of_pieces (of);
  std::optional<long> start;
  bool after_call = false;
  int depth = 0;
  const auto watch = [&] (const executed &next) {
    // jmpl %o7 + 8 or %i7 + 8, %g0
    const bool returns = (next.word & ~(16U << 14)) == 0x81c3e008;
    // The callee may itself call the library.
    if (returns && start && !next.annulled && --depth == 0)
      {
        run.cycles = std::max (run.cycles,
                               static_cast<double> (model->cycles - *start));
        start.reset ();
      }
    model->add (next);
    if (after_call && depth++ == 0)
      start = model->cycles;
    after_call = field (next.word, 30, 2) == 1 && !next.annulled;
  };
  run.checksum = std::to_string (
      machine.call (place_input (machine, of, values), values.size (), watch));
  run.cached_cycles = run.cycles;
}

// Throws if a path through TRIALS is longer than the plugin reported.
void
check_bounds (const std::vector<sparc_trial> &trials)
{
  // The path ends with the arm: it adds a constant, and may move the sum.
  constexpr double arm_cycles = 2;
  const std::regex bound ("at most ([0-9]+) cycles");
  summaries slack;
  for (const sparc_trial &trial : trials)
    {
      const sparc_run &ours = trial.runs[subject];
      const std::string report = read_file (report_file (ours.executable));
      if (std::smatch found; std::regex_search (report, found, bound))
        {
          const double allowed = std::stod (found[1]) + arm_cycles;
          if (ours.cycles > allowed)
            throw std::runtime_error (
                format ("%s takes %d cycles, but reports %s", trial.name,
                        ours.cycles, found[0]));
          slack["reported"].add (trial.name, allowed / ours.cycles);
        }
    }
  slack.print ("The reported bound over the longest path", "set");
}

} // namespace

void
compare_sparc_kernels (const options &settings, const std::string &cpu)
{
  const std::vector<kernel> kernels = choose_kernels (
      settings, settings.select ("kernel", { "loop", "call" }));
  std::vector<sparc_trial> trials = build_kernels (settings, cpu, kernels);
  compare_runs (
      settings, cpu, "A dispatch on uniform input", trials,
      [&] (size_t i, sparc_run &run) {
        const shape &of = kernels[i].of;
        sparc_emulator machine (run.executable);
        const uint32_t input = place_input (
            machine, of,
            make_input (of, "uniform", input_count, settings.seed, 0));
        time_call (cpu, machine, input, input_count, input_count, run);
      });
}

void
compare_longest_paths (const options &settings, const std::string &cpu)
{
  // A multiplying arm would hide the dispatch.
  std::vector<kernel> kernels = choose_kernels (settings, { "call" });
  kernels.erase (
      std::remove_if (kernels.begin (), kernels.end (),
                      [] (const kernel &code) { return code.arms == "work"; }),
      kernels.end ());
  std::vector<sparc_trial> trials = build_kernels (settings, cpu, kernels);
  compare_runs (settings, cpu, "The longest path", trials,
                [&] (size_t i, sparc_run &run) {
                  time_longest_call (cpu, kernels[i].of, run);
                });
  if (settings.measures ())
    check_bounds (trials);
}

} // namespace switchlower::bench
