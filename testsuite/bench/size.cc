// Compares the bytes of code and tables that switches compile to.
// Each kernel is a unit of its own, so that every byte has one owner.

#include "benchmarks.h"
#include "build.h"
#include "kernel.h"
#include "report.h"

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <iostream>

namespace switchlower::bench
{
namespace
{

constexpr size_t worst_listed = 15;

struct sized_kernel
{
  kernel code;
  figures bytes;
};

double
over_smallest (const sized_kernel &sized)
{
  return sized.bytes[subject] / best_peer (sized.bytes);
}

double
growth (const sized_kernel &sized)
{
  return sized.bytes[subject] / sized.bytes[baseline];
}

// By more than 2% and by more than 8 bytes.
bool
has_grown (const sized_kernel &sized)
{
  return growth (sized) > 1.02
         && sized.bytes[subject] > sized.bytes[baseline] + 8;
}

// Lists those of KERNELS whose EXCESS is greatest.
void
print_worst (const options &settings, const std::string &title,
             std::vector<sized_kernel> kernels, const std::string &excess_name,
             double (*excess) (const sized_kernel &))
{
  std::stable_sort (kernels.begin (), kernels.end (),
                    [&] (const sized_kernel &a, const sized_kernel &b) {
                      return excess (a) > excess (b);
                    });
  kernels.resize (std::min (kernels.size (), worst_listed));

  std::vector<row> rows{ row ()
                             .text ("kernel")
                             .text ("cases")
                             .labels (settings.compilers)
                             .text (excess_name) };
  for (const sized_kernel &sized : kernels)
    rows.push_back (row ()
                        .text (sized.code.name ())
                        .text (std::to_string (sized.code.of.cases.size ()))
                        .numbers (sized.bytes, 0)
                        .number (excess (sized)));
  print_table (title, rows);
}

void
print_grown (const options &settings, const std::string &set,
             const std::vector<sized_kernel> &kernels)
{
  std::vector<sized_kernel> grown;
  std::copy_if (kernels.begin (), kernels.end (), std::back_inserter (grown),
                has_grown);
  const std::string &base = settings.compilers[baseline].label;
  const std::string title = format (
      "%d of %s are more than 2%% and more than 8 bytes larger than %s's",
      grown.size (), set, base);
  if (grown.empty () || settings.brief)
    std::cout << '\n' << title << '\n';
  else
    print_worst (settings, title, grown, "ours/" + base, growth);
}

void
print_summary (const options &settings, const std::string &set,
               const std::vector<sized_kernel> &kernels)
{
  std::vector<row> rows{ row ().texts ({ "against", "their bytes", "our bytes",
                                         "ours/theirs, total", "geometric mean",
                                         "worst", "where" }) };
  const auto compare = [&] (const std::string &label, const auto &theirs) {
    double their_total = 0;
    double our_total = 0;
    std::vector<double> ratios;
    for (const sized_kernel &sized : kernels)
      {
        their_total += theirs (sized.bytes);
        our_total += sized.bytes[subject];
        ratios.push_back (sized.bytes[subject] / theirs (sized.bytes));
      }
    const auto worst = std::max_element (ratios.begin (), ratios.end ());
    rows.push_back (
        row ()
            .text (label)
            .numbers ({ their_total, our_total }, 0)
            .numbers (
                { our_total / their_total, geometric_mean (ratios), *worst }, 3)
            .text (kernels[worst - ratios.begin ()].code.name ()));
  };
  for (size_t peer = baseline; peer < settings.compilers.size (); ++peer)
    compare (settings.compilers[peer].label,
             [&] (const figures &bytes) { return bytes[peer]; });
  if (settings.compilers.size () > baseline + 1)
    compare ("smallest peer", best_peer);
  print_table ("Code and tables of " + set, rows);
}

std::vector<sized_kernel>
measure (const options &settings, const std::string &flags,
         const std::vector<kernel> &codes)
{
  const std::string variant = boost::erase_all_copy (flags, " ");
  std::vector<sized_kernel> kernels;
  std::vector<job> jobs;
  std::vector<fs::path> objects;
  for (const kernel &code : codes)
    {
      kernels.push_back ({ code, {} });
      const fs::path source
          = code.write (settings.seed_folder () / "src", settings.seed);
      for (const compiler &each : settings.compilers)
        {
          objects.push_back (settings.seed_folder () / (each.label + variant)
                             / (code.name () + ".o"));
          jobs.push_back (compile_job (each, flags, source, objects.back ()));
        }
    }
  build (settings, jobs);
  if (!settings.measures ())
    return {};

  const std::vector<double> bytes = object_bytes (objects);
  for (size_t i = 0; i < objects.size (); ++i)
    kernels[i / settings.compilers.size ()].bytes.push_back (bytes.at (i));
  return kernels;
}

// Compares the kernels of those of SHAPES that pass the filters, group by
// group.
void
compare_shapes (const options &settings, const std::string &flags,
                const std::vector<shape> &shapes)
{
  std::map<std::string, std::vector<kernel>> by_title;
  for (const shape &of : select_shapes (settings, shapes))
    if (of.group == "real")
      by_title["real shapes"].push_back ({ of, of.own_arms });
    else
      for (const char *form : { "loop", "call" })
        by_title["dense switches of calls"].push_back ({ of, "callee", form });

  for (const auto &[title, codes] : by_title)
    {
      const std::vector<sized_kernel> kernels
          = measure (settings, flags, codes);
      if (kernels.empty ())
        continue;
      const std::string set
          = format ("%d %s at %s", kernels.size (), title, flags);
      if (!settings.brief && settings.compilers.size () > baseline + 1)
        print_worst (settings, "Bytes of our worst among " + set, kernels,
                     "ours/smallest", over_smallest);
      print_summary (settings, set, kernels);
      print_grown (settings, set, kernels);
    }
}

std::vector<shape>
sampled_shapes (const options &settings, size_t min_cases)
{
  return real_shapes (settings, min_cases,
                      settings.sample.value_or (UINT32_MAX));
}

} // namespace

void
compare_sizes (const options &settings, const std::string &flags,
               size_t min_cases)
{
  compare_shapes (settings, flags, sampled_shapes (settings, min_cases));
}

void
bench_size (const options &settings)
{
  std::vector<shape> shapes = sampled_shapes (settings, real_min_cases);
  for (const size_t count :
       { 8, 12, 16, 20, 24, 32, 40, 48, 64, 80, 96, 128, 160, 192, 256 })
    shapes.push_back (dense_shape (count));
  for (const std::string &level : settings.select ("level", { "Os", "O2" }))
    compare_shapes (settings, "-" + level + " -fPIE", shapes);
}

} // namespace switchlower::bench
