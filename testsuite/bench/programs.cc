// Builds the real programs with every compiler and times them in turns.

#include "programs.h"

#include "benchmarks.h"
#include "build.h"
#include "report.h"
#include "shell.h"

#include <algorithm>
#include <sstream>

namespace switchlower::bench
{
namespace
{

// Many short runs, since a machine's speed drifts within a second.
constexpr unsigned default_rounds = 9;
constexpr unsigned default_placements = 2;

// GCC would go on without a profile that does not fit.  -w would hide that too,
// so here the programs' own warnings are silenced by name.
const char *const use_profile
    = "-fprofile-use -Werror=coverage-mismatch -Werror=missing-profile "
      "-Wno-stringop-overflow -Wno-alloc-size-larger-than";

// clang-format off
const std::vector<program> all_programs = {
  { "cmark", "tuning", 6 },
  { "demangle", "tuning", 12 },
  { "lua", "tuning", 7 },
  { "lua_goto", "reference", 7 },
  { "re2c", "tuning", 7 },
  { "yajl", "tuning", 20 },
  { "expat", "tuning", 3 },
  { "stb_lexer", "tuning", 6 },
  { "cjson", "tuning", 12 },
  { "duktape", "tuning", 1 },
  { "libcsv", "tuning", 3 },
  { "libyaml", "tuning", 1 },
  { "ragel_cppscan", "tuning", 12 },
  { "zydis", "tuning", 1 },
  { "pugixml", "tuning", 2 },
  { "jsmn", "tuning", 30 },
  { "jimtcl", "tuning", 2 },
  { "uriparser", "tuning", 30 },
  { "pcre2", "held-out", 1 },
  { "http_parser", "held-out", 2 },
  { "jansson", "held-out", 2 },
  { "libconfig", "held-out", 1 },
  { "mujs", "held-out", 4 },
  { "tinyxml2", "held-out", 1 },
  { "json_c", "held-out", 6 },
  { "nlohmann_json", "held-out", 5 },
  { "gumbo", "held-out", 2 },
  { "libcbor", "held-out", 1 },
  { "tinyscheme", "held-out", 1 },
};
// clang-format on

// One build's seconds, by placement and then by round.
using timings = std::vector<std::vector<double>>;

struct timed_program
{
  program what;
  std::vector<timings> by_compiler;
};

std::string
link_command (const compiler &with, const std::string &first,
              const fs::path &output)
{
  return format ("%s -pie %s *.o -lm -lstdc++ -o %s", with.command, first,
                 quote (output));
}

// One way to build the programs: with a profile or without.
class variant
{
public:
  variant (const options &settings, std::string name)
      : m_settings (settings), m_name (std::move (name)),
        m_pads (placement_pads (
            settings, settings.placements.value_or (default_placements)))
  {
  }

  // A profile is a matter between the subject and the baseline.
  size_t
  compiler_count () const
  {
    return m_name == "profile" ? baseline + 1 : m_settings.compilers.size ();
  }

  job training_job (const program &what) const;
  job build_job (const program &what, size_t who) const;
  std::vector<timed_program> time (const std::vector<program> &programs) const;

private:
  void time_round (timed_program &timed, size_t placement,
                   unsigned round) const;

  fs::path
  profile_folder (const program &what) const
  {
    return what.folder.parent_path ()
           / (m_settings.compilers[baseline].label + "-training");
  }

  fs::path
  executable (const program &what, size_t who, const fs::path &pad) const
  {
    return what.folder.parent_path ()
           / (m_settings.compilers[who].label + "-" + m_name)
           / ("at-" + pad.stem ().string ());
  }

  const options &m_settings;
  std::string m_name;
  std::vector<fs::path> m_pads;
};

// The baseline's profile serves the subject too.
job
variant::training_job (const program &what) const
{
  const compiler &with = m_settings.compilers[baseline];
  const fs::path trainer = profile_folder (what) / "trainer";
  return {
    trainer,
    format (
        "cd %s && rm -f *.o *.gcda && %s && %s && cd %s && %s training.in 1",
        quote (profile_folder (what)),
        compile_command (what, with, "-w -fprofile-generate"),
        link_command (with, "-fprofile-generate", trainer), quote (what.folder),
        quote (trainer)),
    with.version + read_files (what.folder)
  };
}

job
variant::build_job (const program &what, size_t who) const
{
  const compiler &with = m_settings.compilers[who];
  // All placements are linked, so that timing more of them needs no build.
  const std::vector<fs::path> pads
      = placement_pads (m_settings, most_placements);
  const fs::path product = executable (what, who, pads.back ());

  std::string command = format ("cd %s && rm -f *.o *.gcda && ",
                                quote (product.parent_path ()));
  if (m_name == "profile")
    command += format ("cp %s/*.gcda . && ", quote (profile_folder (what)))
               + compile_command (what, with, use_profile);
  else
    command += compile_command (what, with, "-w");
  for (const fs::path &pad : pads)
    command += " && "
               + link_command (with, quote (pad), executable (what, who, pad));
  return { product, command, with.version + read_files (what.folder) };
}

void
variant::time_round (timed_program &timed, size_t placement,
                     unsigned round) const
{
  const program &what = timed.what;
  std::vector<std::string> checksums (compiler_count ());
  for (size_t turn = 0; turn < checksums.size (); ++turn)
    {
      const size_t who = (turn + round) % checksums.size ();
      const std::string command = format (
          "cd %s && %s timed.in %d", quote (what.folder),
          quote (executable (what, who, m_pads[placement])), what.passes);
      std::istringstream (run (command).output) >> checksums[who]
          >> timed.by_compiler[who][placement].emplace_back ();
    }
  check_agreement (m_settings, what.name, checksums);
}

std::vector<timed_program>
variant::time (const std::vector<program> &programs) const
{
  std::vector<timed_program> results;
  results.reserve (programs.size ());
  for (const program &what : programs)
    results.push_back (
        { what, std::vector (compiler_count (), timings (m_pads.size ())) });
  for (unsigned round = 0; round < m_settings.rounds.value_or (default_rounds);
       ++round)
    for (size_t placement = 0; placement < m_pads.size (); ++placement)
      for (timed_program &timed : results)
        time_round (timed, placement, round);
  return results;
}

// How many times as fast FAST is as SLOW.  Runs are compared within their
// round, which cancels the drift, and the median drops the disturbed ones.
double
speedup (const timings &fast, const timings &slow)
{
  std::vector<double> by_placement;
  for (size_t placement = 0; placement < fast.size (); ++placement)
    {
      std::vector<double> ratios;
      for (size_t round = 0; round < fast[placement].size (); ++round)
        ratios.push_back (slow[placement][round] / fast[placement][round]);
      by_placement.push_back (median (ratios));
    }
  return geometric_mean (by_placement);
}

// Each compiler's speedup over REFERENCE.
figures
speedups (const timed_program &timed, const timings &reference)
{
  figures result;
  for (const timings &each : timed.by_compiler)
    result.push_back (speedup (each, reference));
  return result;
}

// For each set of programs and each compiler, the mean and the worst program.
void
print_means (const std::string &title, const std::vector<compiler> &compilers,
             const std::vector<timed_program> &results)
{
  std::vector<row> rows{
    row ().texts ({ "set", "compiler" }).texts (summary::heading)
  };
  for (const std::string role : { "held-out", "tuning", "all" })
    for (size_t who = 0; who < compilers.size (); ++who)
      {
        summary set;
        for (const auto &[what, by_compiler] : results)
          if (role == "all" ? what.role != "reference" : what.role == role)
            set.add (what.name,
                     speedup (by_compiler[who], by_compiler[baseline]));
        if (who != baseline && !set.empty ())
          rows.push_back (row ()
                              .texts ({ role, compilers[who].label })
                              .texts (set.cells (3)));
      }
  print_table (title + ", by set", rows);
}

void
print_results (const options &settings, const std::string &variant_name,
               const std::vector<timed_program> &results)
{
  std::vector<compiler> compilers = settings.compilers;
  compilers.resize (results.front ().by_compiler.size ());
  const std::string &base = compilers[baseline].label;
  std::vector<row> rows{
    row ().texts ({ "program", "set", base + " ms" }).labels (compilers)
  };
  std::map<std::string, const timed_program *> by_name;
  for (const timed_program &timed : results)
    {
      by_name[timed.what.name] = &timed;
      const timings &stock = timed.by_compiler[baseline];
      rows.push_back (row ()
                          .texts ({ timed.what.name, timed.what.role })
                          .number (1000 * median (stock.front ()), 1)
                          .numbers (speedups (timed, stock), 3));
    }
  if (by_name.count ("lua") != 0 && by_name.count ("lua_goto") != 0)
    rows.push_back (
        row ()
            .texts ({ "lua over " + base + "'s lua_goto", "", "" })
            .numbers (speedups (*by_name["lua"],
                                by_name["lua_goto"]->by_compiler[baseline]),
                      3));
  const std::string title
      = format ("Speedup over %s, %s builds", base, variant_name);
  print_means (title, compilers, results);
  if (!settings.brief)
    print_table (title, rows);
}

} // namespace

std::vector<program>
prepare_programs (const options &settings)
{
  const fs::path recipes = settings.source_tree / "testsuite/bench/programs";
  std::vector<program> chosen;
  std::vector<job> jobs;
  std::vector<std::string> names = { "tuning", "held-out" };
  for (program each : all_programs)
    {
      names.push_back (each.name);
      if (!settings.selects ("program", each.name)
          && !settings.selects ("program", each.role))
        continue;
      each.folder = settings.out / "programs" / each.name / "src";
      jobs.push_back (
          { each.folder,
            format ("rm -rf %1% && %2% %3% %1%", quote (each.folder),
                    quote (recipes / "prepare"), each.name),
            read_files (recipes) });
      chosen.push_back (each);
    }
  settings.select ("program", names);
  build (settings, jobs);
  return chosen;
}

std::string
compile_command (const program &what, const compiler &with,
                 const std::string &flags)
{
  std::string command
      = format ("%1% -O2 -fPIE %2% @%3%/flags -I%3% -I%3%/include -c",
                with.command, flags, quote (what.folder));
  for (const fs::path &file : files_in (what.folder))
    if (file.extension () == ".c" || file.extension () == ".cc")
      command += " " + quote (file);
  return command;
}

void
bench_programs (const options &settings)
{
  const std::vector<std::string> names
      = settings.select ("variant", { "plain", "profile" });
  const std::vector<program> programs = prepare_programs (settings);
  std::vector<job> trainings;
  std::vector<job> jobs;
  for (const std::string &name : names)
    {
      const variant way (settings, name);
      for (const program &what : programs)
        {
          if (name == "profile")
            trainings.push_back (way.training_job (what));
          for (size_t who = 0; who < way.compiler_count (); ++who)
            jobs.push_back (way.build_job (what, who));
        }
    }
  build (settings, trainings);
  build (settings, jobs);
  if (!settings.measures ())
    return;

  for (const std::string &name : names)
    print_results (settings, name, variant (settings, name).time (programs));
}

} // namespace switchlower::bench
