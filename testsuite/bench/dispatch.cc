// Times dispatch on this machine.  Every compiler's kernels are loaded into
// this process, once for each code placement, and take turns on each input.

#include "benchmarks.h"
#include "build.h"
#include "inputs.h"
#include "kernel.h"
#include "report.h"
#include "timing.h"

#include <algorithm>
#include <cstring>
#include <set>

namespace switchlower::bench
{
namespace
{

// Too many for a branch predictor to learn.
constexpr size_t input_count = 128 * input_block;
constexpr unsigned default_sample = 24;
constexpr unsigned default_rounds = 3;

// The handles of the loaded kernels, by placement and then by compiler.
using libraries = std::vector<std::vector<void *>>;

// One kernel on one kind of input.
struct cell
{
  const kernel *code;
  std::string input;
  figures nanoseconds;
};

fs::path
object_file (const options &settings, const compiler &by, const kernel &code)
{
  return settings.seed_folder () / by.label / (code.name () + ".o");
}

std::vector<kernel>
choose_kernels (const options &settings)
{
  std::vector<shape> shapes = synthetic_shapes (settings.seed);
  for (const shape &real : real_shapes (
           settings, real_min_cases, settings.sample.value_or (default_sample)))
    shapes.push_back (real);

  std::vector<kernel> kernels;
  for (const shape &of : select_shapes (settings, shapes))
    for (const std::string &form : settings.select ("kernel", kernel_forms))
      for (const std::string &arms : settings.select ("arms", arm_kinds))
        kernels.push_back ({ of, arms, form });
  return kernels;
}

void
build_kernels (const options &settings, const std::vector<kernel> &kernels)
{
  std::vector<job> jobs;
  for (const kernel &code : kernels)
    {
      const fs::path source
          = code.write (settings.seed_folder () / "src", settings.seed);
      for (const compiler &each : settings.compilers)
        jobs.push_back (compile_job (each, "-O2 -fPIE", source,
                                     object_file (settings, each, code)));
    }
  build (settings, jobs);
}

void *
load_kernels (const options &settings, const compiler &by, const fs::path &pad,
              const std::vector<kernel> &kernels)
{
  std::vector<fs::path> objects;
  objects.reserve (kernels.size ());
  for (const kernel &code : kernels)
    objects.push_back (object_file (settings, by, code));
  return link_and_load (settings.seed_folder () / by.label
                            / pad.filename ().replace_extension (".so"),
                        pad, objects);
}

// VALUES as an array of the index's type, on a little-endian machine.
std::vector<char>
pack (const shape &of, const std::vector<key> &values)
{
  const size_t width = of.bytes ();
  std::vector<char> bytes (values.size () * width);
  for (size_t i = 0; i < values.size (); ++i)
    std::memcpy (&bytes[i * width], &values[i], width);
  return bytes;
}

// Times CELLS, which share a shape and a kind of input.  Each placement has
// its own draw of the input; a cell's time is the mean of their best rounds.
// Gives false if the shape has no such input.
bool
time_cells (const options &settings, const libraries &loaded,
            std::vector<cell> &cells)
{
  const shape &of = cells.front ().code->of;
  for (unsigned placement = 0; placement < loaded.size (); ++placement)
    {
      const std::vector<char> input
          = pack (of, make_input (of, cells.front ().input, input_count,
                                  settings.seed, placement));
      if (input.empty ())
        return false;
      std::vector<figures> best (cells.size (),
                                 figures (settings.compilers.size (), untimed));
      for (unsigned round = 0;
           round < settings.rounds.value_or (default_rounds); ++round)
        for (size_t i = 0; i < cells.size (); ++i)
          {
            const std::string name = cells[i].code->name ();
            race (settings, name, round, best[i],
                  [&] (size_t who, std::string &checksum) {
                    return time_kernel (loaded[placement][who], name,
                                        input.data (), input_count, checksum);
                  });
          }
      for (size_t i = 0; i < cells.size (); ++i)
        for (size_t who = 0; who < best[i].size (); ++who)
          cells[i].nanoseconds[who]
              += best[i][who] / static_cast<double> (loaded.size ());
    }
  return true;
}

std::vector<cell>
measure (const options &settings, const std::vector<kernel> &kernels)
{
  libraries loaded;
  for (const fs::path &pad : placement_pads (
           settings, settings.placements.value_or (most_placements)))
    {
      loaded.emplace_back ();
      for (const compiler &each : settings.compilers)
        loaded.back ().push_back (load_kernels (settings, each, pad, kernels));
    }

  // Inputs are outermost, so that the predictor forgets one kind of input
  // before the same code meets the next.
  std::vector<cell> all;
  for (const std::string &input : settings.select ("input", input_kinds))
    for (auto next = kernels.begin (); next != kernels.end ();)
      {
        std::vector<cell> cells;
        const std::string shape_name = next->of.name;
        for (; next != kernels.end () && next->of.name == shape_name; ++next)
          cells.push_back (
              { &*next, input, figures (settings.compilers.size ()) });
        if (time_cells (settings, loaded, cells))
          all.insert (all.end (), cells.begin (), cells.end ());
      }
  return all;
}

void
print_cells (const options &settings, const std::vector<kernel> &kernels,
             const std::vector<cell> &cells)
{
  const std::vector<std::string> inputs
      = settings.select ("input", input_kinds);
  std::vector<row> rows{ row ().texts ({ "kernel", "cases" }).texts (inputs) };
  for (const kernel &code : kernels)
    {
      row &line = rows.emplace_back ();
      line.text (code.name ()).text (std::to_string (code.of.cases.size ()));
      for (const std::string &input : inputs)
        {
          line.text ("-");
          for (const cell &timed : cells)
            if (timed.code == &code && timed.input == input)
              line.cells.back () = times_and_speedup (timed.nanoseconds, 2);
        }
    }
  print_table ("Nanoseconds a dispatch: best peer / ours = speedup", rows);
}

// The arms called "own" are, for a real shape, those that it had in its
// program.
std::vector<cell>
cells_of (const std::vector<cell> &cells, const std::string &form,
          const std::string &group, const std::string &arms)
{
  std::vector<cell> chosen;
  for (const cell &timed : cells)
    {
      const kernel &code = *timed.code;
      const std::string &wanted = arms == "own" ? code.of.own_arms : arms;
      if (code.form == form && code.of.group == group
          && wanted.find (code.arms) != std::string::npos)
        chosen.push_back (timed);
    }
  return chosen;
}

double
mean_speedup (const std::vector<cell> &cells,
              const std::set<std::string> &inputs)
{
  std::vector<double> speedups;
  for (const cell &timed : cells)
    if (inputs.count (timed.input) != 0)
      speedups.push_back (over_best_peer (timed.nanoseconds));
  return geometric_mean (speedups);
}

void
print_means (const options &settings, const std::vector<cell> &cells,
             const std::string &form)
{
  const std::vector<std::pair<std::string, std::string>> selections = {
    { "irregular", "code const work" },
    { "irregular", "code const" },
    { "irregular", "code" },
    { "irregular", "const" },
    { "irregular", "work" },
    { "real", "code const work" },
    { "real", "own" },
    { "real", "code" },
    { "dense", "code const work" },
    { "dense", "code" },
  };
  std::vector<row> rows{
    row ().texts ({ "shapes", "arms", "unpredictable" }).texts (input_kinds)
  };
  summaries against_baseline;
  for (const auto &[group, arms] : selections)
    {
      const std::vector<cell> set = cells_of (cells, form, group, arms);
      row &line = rows.emplace_back ();
      line.text (group).text (arms).number (
          mean_speedup (set, { "uniform", "zipf" }));
      for (const std::string &input : input_kinds)
        line.number (mean_speedup (set, { input }));
      for (const cell &timed : set)
        against_baseline[format ("%s: %s", group, arms)].add (
            format ("%s on %s", timed.code->name (), timed.input),
            over_baseline (timed.nanoseconds));
    }
  print_table ("Speedup over the best peer (geometric means), " + form
                   + " kernels",
               rows);
  against_baseline.print (format ("Speedup over %s on all inputs, %s kernels",
                                  settings.compilers[baseline].label, form),
                          "shapes: arms");
}

// With the baseline as the subject too, its row shows the noise.
void
print_by_peer (const options &settings, const std::vector<cell> &cells)
{
  std::vector<row> rows{ row ().text ("peer").texts (input_kinds) };
  for (size_t peer = baseline; peer < settings.compilers.size (); ++peer)
    {
      row &line = rows.emplace_back ().text (settings.compilers[peer].label);
      for (const std::string &input : input_kinds)
        {
          std::vector<double> speedups;
          for (const cell &timed : cells)
            if (timed.input == input)
              speedups.push_back (timed.nanoseconds[peer]
                                  / timed.nanoseconds[subject]);
          line.number (geometric_mean (speedups));
        }
    }
  print_table ("Speedup over each peer (geometric means of all kernels)", rows);
}

} // namespace

void
bench_dispatch (const options &settings)
{
  settings.select ("input", input_kinds); // Fail before the long build.
  const std::vector<kernel> kernels = choose_kernels (settings);
  build_kernels (settings, kernels);
  if (!settings.measures ())
    return;
  const std::vector<cell> cells = measure (settings, kernels);
  if (!settings.brief)
    print_cells (settings, kernels, cells);
  for (const std::string &form : settings.select ("kernel", kernel_forms))
    print_means (settings, cells, form);
  print_by_peer (settings, cells);
}

} // namespace switchlower::bench
