// Compiles each file of kernels once for each way and compiler, and has the
// builds take turns.

#include "trials.h"

#include "build.h"
#include "kernels/work.h"
#include "shell.h"
#include "texts.h"
#include "timing.h"

#include <algorithm>
#include <set>

namespace switchlower::bench
{
namespace
{

constexpr unsigned default_rounds = 7;

fs::path
object_file (const options &settings, const compiler &by, const unit &of)
{
  return settings.out / settings.benchmark / by.label
         / format ("%s-%s%s%s.o", of.file, of.level, of.as_cxx ? "-cxx" : "",
                   of.with_lto ? "-lto" : "");
}

job
unit_job (const options &settings, const compiler &by, const unit &of)
{
  const fs::path folder = settings.source_tree / "testsuite/bench/kernels";
  const fs::path object = object_file (settings, by, of);
  const std::string driver = format ("%s -%s -fPIE", by.command, of.level);
  const std::string compile
      = format ("%s %s -c %s", driver, of.as_cxx ? "-x c++" : "",
                quote (folder / of.file));
  // A partial link runs the link-time optimiser, and leaves a plain object.
  const std::string command
      = of.with_lto ? format ("%1% -flto -o %2%.ir && %3% -flto -r -nostdlib "
                              "-flinker-output=nolto-rel %2%.ir -o %2%",
                              compile, quote (object), driver)
                    : format ("%s -o %s", compile, quote (object));
  return { object, command, by.version + read_files (folder) };
}

// The memory that every kernel works in.  Filling it before each run also
// brings it into the cache.
class workspace
{
public:
  double
  time (const trial &what, void *library, std::string &checksum)
  {
    std::copy (what.text->begin (), what.text->end (), m_text.begin ());
    std::fill (m_out.begin (), m_out.end (), 0);
    const work given{ m_text.data (), m_out.data (), what.key };
    const double nanoseconds
        = time_kernel (library, what.kernel, &given, text_size, checksum);
    checksum += format (" %x", std::hash<std::string_view> () (
                                   { reinterpret_cast<char *> (m_out.data ()),
                                     m_out.size () }));
    return nanoseconds;
  }

private:
  static constexpr size_t trailing_nuls = 64;

  std::vector<unsigned char> m_text
      = std::vector<unsigned char> (text_size + trailing_nuls);
  std::vector<unsigned char> m_out = std::vector<unsigned char> (2 * text_size);
};

} // namespace

void
build_trials (const options &settings, const std::vector<trial> &trials)
{
  if (trials.empty ())
    throw std::runtime_error ("the filters leave no kernel to measure");
  std::vector<job> jobs;
  std::set<fs::path> objects;
  for (const trial &each : trials)
    for (const compiler &by : settings.compilers)
      if (objects.insert (object_file (settings, by, each.from)).second)
        jobs.push_back (unit_job (settings, by, each.from));
  build (settings, jobs);
}

void
time_trials (const options &settings, std::vector<trial> &trials)
{
  const std::vector<fs::path> pads = placement_pads (
      settings, settings.placements.value_or (most_placements));
  std::map<fs::path, void *> loaded;
  const auto library = [&] (const trial &what, size_t who,
                            const fs::path &pad) {
    const fs::path object
        = object_file (settings, settings.compilers[who], what.from);
    const fs::path file
        = fs::path (object).replace_extension (pad.stem ().string () + ".so");
    if (loaded.count (file) == 0)
      loaded[file] = link_and_load (file, pad, { object });
    return loaded[file];
  };

  // Rounds are outermost, so that the predictor forgets a text before it comes
  // again, and a disturbance spoils only one of a trial's rounds.
  workspace memory;
  std::vector best (
      trials.size (),
      std::vector (pads.size (),
                   figures (settings.compilers.size (), untimed)));
  for (unsigned round = 0; round < settings.rounds.value_or (default_rounds);
       ++round)
    for (size_t placement = 0; placement < pads.size (); ++placement)
      for (size_t i = 0; i < trials.size (); ++i)
        race (settings, trials[i].kernel + " on " + trials[i].input, round,
              best[i][placement], [&] (size_t who, std::string &checksum) {
                return memory.time (trials[i],
                                    library (trials[i], who, pads[placement]),
                                    checksum);
              });
  for (size_t i = 0; i < trials.size (); ++i)
    trials[i].nanoseconds = mean_figures (best[i]);
}

} // namespace switchlower::bench
