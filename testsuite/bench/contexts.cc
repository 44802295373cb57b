// Times switches whose cost depends on the code around them, beside the
// baseline, as C and C++ and with and without link-time optimisation.

#include "benchmarks.h"
#include "texts.h"
#include "trials.h"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/range/algorithm_ext/erase.hpp>

namespace switchlower::bench
{
namespace
{

struct context
{
  std::string group; // Its file in kernels/.
  std::string kernel;
  std::vector<std::string> texts;
  std::vector<unsigned> keys{}; // Of a loop that does not change its key.
};

const std::vector<std::string> scripts
    = { "letters", "accented", "chinese", "any_script" };
const std::vector<std::string> code
    = { "short_opcodes", "opcode_loop", "opcodes" };
const std::vector<std::string> keys = { "one_key", "key_loop", "keys" };

const std::vector<context> contexts = {
  { "invariant", "gain", { "bytes" }, { 0, 2, 9 } },
  { "invariant", "shrink", { "bytes" }, { 0, 2, 9 } },
  { "invariant", "blend", { "bytes" }, { 0, 3, 5 } },
  { "invariant", "channel", { "bytes" }, { 0, 2, 3 } },
  { "invariant", "pick", { "bytes" }, { 8, 888, 8888 } },
  { "invariant", "sum", { "bytes" }, { 8, 888, 4444 } },
  { "invariant", "mix", { "bytes" }, { 0, 1, 9 } },
  { "cursor", "utf8_local", scripts },
  { "cursor", "utf8_field", scripts },
  { "cursor", "utf8_called", scripts },
  { "cursor", "opcodes_local", code },
  { "cursor", "opcodes_field", code },
  { "cursor", "opcodes_called", code },
  { "default", "mostly_default", { "misses", "rare_hits" } },
  { "default", "split_default", { "letters", "prose" } },
  { "state", "numbers", { "number_loop", "numbers" } },
  { "state", "words", { "command_loop", "commands" } },
  { "state", "cycle", { "bytes" } },
  { "operand", "same_call", keys },
  { "operand", "divisor", keys },
  { "operand", "copy_arms", keys },
  { "operand", "copy_sparse", keys },
};

const std::vector<std::string> variants = { "c", "c-lto", "cxx", "cxx-lto" };

// A kernel on one input at one level.  It has a trial for each variant.
struct line
{
  const context *of;
  std::string level;
  std::string input;
  std::string text;
  unsigned key;
};

std::vector<line>
choose_lines (const options &settings)
{
  std::vector<line> lines;
  for (const context &each : contexts)
    for (const std::string &level : settings.select ("level", { "O2", "O3" }))
      {
        for (const unsigned key : each.keys)
          lines.push_back ({ &each, level, format ("key_%d", key),
                             each.texts.front (), key });
        if (each.keys.empty () && level == "O2")
          for (const std::string &text : each.texts)
            lines.push_back ({ &each, level, text, text, 0 });
      }
  boost::remove_erase_if (lines, [&] (const line &each) {
    return !settings.selects ("group", each.of->group)
           || !settings.selects ("shape", each.of->kernel)
           || !settings.selects ("input", each.input);
  });
  return lines;
}

void
print_results (const options &settings, const std::vector<line> &lines,
               const std::vector<std::string> &chosen,
               const std::vector<trial> &trials)
{
  const std::string &base = settings.compilers[baseline].label;
  std::vector<row> rows{ row ()
                             .texts ({ "kernel", "level", "input",
                                       base + " ns a byte" })
                             .texts (chosen) };
  summaries sets;
  summary all;
  auto timed = trials.begin ();
  for (const line &each : lines)
    {
      row &cells = rows.emplace_back ()
                       .texts ({ each.of->kernel, each.level, each.input })
                       .number (timed->nanoseconds[baseline], 3);
      for (const std::string &variant : chosen)
        {
          const double speedup = over_baseline (timed++->nanoseconds);
          const std::string where = format ("%s %s %s %s", each.of->kernel,
                                            each.level, each.input, variant);
          cells.number (speedup);
          sets[each.of->group].add (where, speedup);
          all.add (where, speedup);
        }
    }
  if (!settings.brief)
    print_table ("Speedup over " + base, rows);
  sets["all"] = all;
  sets.print ("Speedup over " + base + ", by group", "group");
}

} // namespace

void
bench_contexts (const options &settings)
{
  // Not every peer can be told to end link-time optimisation in an object.
  options pair = settings;
  pair.compilers.resize (baseline + 1);
  const std::vector<std::string> chosen = settings.select ("variant", variants);
  const std::vector<line> lines = choose_lines (settings);

  std::vector<trial> trials;
  for (const line &each : lines)
    {
      const auto text = std::make_shared<std::string> (
          named_text (each.text, settings.seed));
      for (const std::string &variant : chosen)
        trials.push_back ({ each.of->kernel,
                            { each.of->group + ".c", each.level,
                              boost::starts_with (variant, "cxx"),
                              boost::ends_with (variant, "lto") },
                            each.input,
                            text,
                            each.key });
    }
  build_trials (pair, trials);
  if (!settings.measures ())
    return;
  time_trials (pair, trials);
  print_results (settings, lines, chosen, trials);
}

} // namespace switchlower::bench
