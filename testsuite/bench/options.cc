// Parses the command line, and prints its help from the same description.

#include "options.h"

#include "shell.h"

#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/program_options.hpp>
#include <fnmatch.h>
#include <iostream>

namespace switchlower::bench
{
namespace
{

namespace po = boost::program_options;

const char *const usage
    = "Usage: switchbench BENCHMARK OPTION...\n"
      "BENCHMARK: dispatch, contexts, runs, size, compile-time, programs,\n"
      "           sparc, strings or reach\n";

const std::vector<std::pair<const char *, const char *>> filter_axes = {
  { "step", "build, measure" },
  { "group", "irregular, dense, real; contexts: as printed" },
  { "shape", "shapes or kernels as printed, such as 'sparse_*'" },
  { "arms", "code, const, work" },
  { "input", "uniform, zipf, hot90, same, miss; contexts, runs: as printed" },
  { "kernel", "loop, call, dependent" },
  { "level", "size: Os, O2; contexts: O2, O3" },
  { "cpu", "sparc: leon3, supersparc" },
  { "program", "names as printed, or tuning, or held-out" },
  { "variant", "programs: plain, profile; contexts: c, c-lto, cxx, cxx-lto" },
  { "part", "compile-time: files, growth, share; sparc: cycles, longest, "
            "strings, programs, program-size, size" },
};

// An argument that is called NAME in the help, and is handed to TAKE.
template <typename Value = std::string, typename Take>
po::value_semantic *
argument (const char *name, Take take)
{
  return po::value<Value> ()->value_name (name)->notifier (take);
}

template <typename Field>
po::value_semantic *
positive_number (const char *option, Field &field)
{
  return argument<int> ("N", [option, &field] (int number) {
    if (number <= 0)
      throw std::runtime_error (
          format ("--%s takes a positive number, not '%d'", option, number));
    field = number;
  });
}

void
add_peers (options &parsed, const std::vector<std::string> &texts)
{
  for (const std::string &text : texts)
    {
      const std::vector<std::string> parts = split (text, "=");
      const std::string &label = parts.front ();
      if (parts.size () < 2 || label.empty ()
          || label.find_first_of ("/ ") != std::string::npos)
        throw std::runtime_error ("--peer takes LABEL=COMMAND, not '" + text
                                  + "'");
      for (const compiler &other : parsed.compilers)
        if (other.label == label)
          throw std::runtime_error ("two compilers are labelled " + label);
      parsed.compilers.push_back (
          { label, text.substr (label.size () + 1), "" });
    }
}

// The options, which store what they are given in PARSED.
po::options_description
describe (options &parsed)
{
  using text = const std::string &;
  po::options_description general ("Options");
  auto add = general.add_options ();
  add ("subject",
       argument (
           "COMMAND",
           [&] (text command) { parsed.compilers[subject].command = command; }),
       "the compiler under test, with its flags");
  add ("peer",
       argument<std::vector<std::string>> (
           "LABEL=COMMAND",
           [&] (const auto &texts) { add_peers (parsed, texts); }),
       "a rival; the first is the subject, unplugged");
  add ("out", argument ("FOLDER", [&] (text path) { parsed.out = path; }),
       "where sources and objects stay (bench-out)");
  add ("source-tree",
       argument ("FOLDER", [&] (text path) { parsed.source_tree = path; }),
       "the top of the project's sources (.)");
  add ("seed", positive_number ("seed", parsed.seed),
       "draws the shapes and the inputs (1)");
  add ("sample", positive_number ("sample", parsed.sample),
       "how many real shapes (dispatch: 24; size: all)");
  add ("rounds", positive_number ("rounds", parsed.rounds),
       "how often each timing is taken");
  add ("placements", positive_number ("placements", parsed.placements),
       "code alignments to average: 1, 2 or 4");
  add ("jobs", positive_number ("jobs", parsed.jobs),
       "how many builds run at once (one a processor)");
  add ("brief", po::bool_switch (&parsed.brief),
       "print the means without the single figures");
  add ("help", "print this");

  po::options_description filters (
      "Filters (names or shell patterns, with commas between)");
  for (const auto &[axis, meaning] : filter_axes)
    filters.add_options () (axis,
                            argument ("LIST",
                                      [&parsed, axis = axis] (text list) {
                                        parsed.filters[axis] = list;
                                      }),
                            meaning);
  return general.add (filters);
}

void
complete (options &parsed)
{
  if (parsed.compilers[subject].command.empty ()
      || parsed.compilers.size () <= baseline)
    throw std::runtime_error ("give a --subject and at least one --peer");
  if (most_placements % parsed.placements.value_or (1) != 0)
    throw std::runtime_error ("--placements takes 1, 2 or 4");
  parsed.select ("step", { "build", "measure" });
  parsed.out = fs::absolute (parsed.out);
  if (!fs::exists (parsed.source_tree / "testsuite/bench/shapes"))
    throw std::runtime_error (
        parsed.source_tree.string ()
        + " is not the top of the sources; give --source-tree");
  parsed.source_tree = fs::canonical (parsed.source_tree);
  for (compiler &each : parsed.compilers)
    each.version
        = split (run (each.command + " --version").output, "\n").front ();
}

} // namespace

bool
options::selects (const std::string &axis, const std::string &name) const
{
  const auto found = filters.find (axis);
  if (found == filters.end ())
    return true;
  const std::string pattern
      = "@(" + boost::replace_all_copy (found->second, ",", "|") + ")";
  return fnmatch (pattern.c_str (), name.c_str (), FNM_EXTMATCH) == 0;
}

std::vector<std::string>
options::select (const std::string &axis,
                 const std::vector<std::string> &names) const
{
  std::vector<std::string> selected;
  for (const std::string &name : names)
    if (selects (axis, name))
      selected.push_back (name);
  if (selected.empty ())
    throw std::runtime_error (format ("--%s %s matches none of: %s", axis,
                                      filters.at (axis),
                                      boost::join (names, ", ")));
  return selected;
}

std::optional<options>
parse_options (int argc, char **argv)
{
  options parsed;
  parsed.compilers.push_back ({ "ours", "", "" });
  const po::options_description shown = describe (parsed);
  po::options_description all;
  all.add (shown).add_options () ("benchmark", po::value (&parsed.benchmark));

  po::variables_map given;
  po::store (po::command_line_parser (argc, argv)
                 .options (all)
                 .positional (
                     po::positional_options_description ().add ("benchmark", 1))
                 .run (),
             given);
  if (given.count ("help") != 0)
    {
      std::cout << usage << '\n' << shown;
      return std::nullopt;
    }
  po::notify (given);
  if (parsed.benchmark.empty ())
    throw std::runtime_error ("expected one benchmark and options; see --help");
  complete (parsed);
  return parsed;
}

} // namespace switchlower::bench
