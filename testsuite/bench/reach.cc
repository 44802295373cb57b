// Times dispatch that is not spelled as a switch or a chain: searches of
// constant tables, trees of ifs, arms that touch fields or fill structs,
// choices by two keys, and results that are the key itself.

#include "benchmarks.h"
#include "build.h"
#include "report.h"
#include "shapes.h"
#include "shell.h"
#include "strings/chains.h"
#include "timing.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace switchlower::bench
{
namespace
{

// Too many for a branch predictor to learn.
constexpr size_t input_count = 65536;
constexpr unsigned default_rounds = 3;
// For the input "same", each of this many keys comes for a long run in turn.
constexpr size_t same_keys = 16;

// Every site is a function `look_up', which is called for each input.
struct site
{
  std::string name;
  std::string source;
  // The keys that it knows, if it takes an integer.
  std::vector<unsigned> keys{};
  // The same words as a chain, if it takes a string.
  std::optional<string_chain> words{};
};

std::string
with_caller (const std::string &name, const std::string &declarations,
             const std::string &body, bool takes_text)
{
  call_form form = by_text ();
  if (!takes_text)
    form = { form.declarations, "unsigned x", "", "unsigned", "in[i]" };
  form.declarations += "\n" + declarations;
  return calling_loop (name, form, body);
}

std::string
search_for (const std::string &match)
{
  return format ("  for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)\n"
                 "    if (%s)\n      return rows[i].value;\n",
                 match);
}

// It gives what the chain gives, so that gperf's table can be the same.
site
word_table (const options &settings, const std::string &form,
            const std::string &list, size_t size)
{
  const string_chain chain{ form, list, "const",
                            draw_words (settings, list, size) };
  std::string rows;
  for (size_t row = 0; row < size; ++row)
    rows += format ("  { \"%s\", %d, %d },\n", chain.literals[row],
                    chain.literals[row].size (), arm_value (row));
  return { chain.name (),
           with_caller (
               chain.name (),
               "static const struct { const char *name; unsigned size, "
               "value; } rows[] = {\n"
                   + rows + "};",
               search_for (
                   form == "strcmp"
                       ? "!strcmp (s, rows[i].name)"
                       : "n == rows[i].size && !memcmp (s, rows[i].name, n)"),
               true),
           {},
           chain };
}

// COUNT different numbers below LIMIT, in no order.
std::vector<unsigned>
draw_keys (const options &settings, size_t count, unsigned limit)
{
  random_source random (settings.seed,
                        format ("%d keys below %d", count, limit));
  std::vector<unsigned> keys (limit);
  std::iota (keys.begin (), keys.end (), 0);
  std::shuffle (keys.begin (), keys.end (), random.engine);
  keys.resize (count);
  return keys;
}

site
integer_table (const options &settings, size_t size)
{
  const std::string name = format ("integer_table_%d", size);
  const std::vector<unsigned> keys = draw_keys (settings, size, 65536);
  std::string rows;
  for (size_t row = 0; row < size; ++row)
    rows += format ("  { %d, %d },\n", keys[row], arm_value (row));
  return { name,
           with_caller (
               name,
               "static const struct { unsigned key, value; } rows[] = {\n"
                   + rows + "};",
               search_for ("rows[i].key == x"), false),
           keys };
}

// Tells apart the ranges that start at BOUNDS from FIRST to LAST by halving.
std::string
halving (const std::vector<unsigned> &bounds, size_t first, size_t last)
{
  if (first == last)
    return format ("return %d;\n", arm_value (first));
  const size_t middle = (first + last + 1) / 2;
  return format ("if (x < %d) { %s } else { %s }\n", bounds[middle],
                 halving (bounds, first, middle - 1),
                 halving (bounds, middle, last));
}

site
if_tree (const options &settings, size_t size, bool is_nested)
{
  const std::string name
      = format ("if_%s_%d", is_nested ? "tree" : "ladder", size);
  std::vector<unsigned> bounds = draw_keys (settings, size, 128);
  std::sort (bounds.begin (), bounds.end ());
  std::string ladder;
  for (size_t range = 0; range < size; ++range)
    ladder += format ("  if (x <= %d) return %d;\n", bounds[range],
                      arm_value (range));
  return { name,
           with_caller (name, "",
                        is_nested ? halving (bounds, 0, size - 1) : ladder,
                        false),
           bounds };
}

// ARM is a format for the number of a field and for a constant.
site
arms (const options &settings, const std::string &name, const std::string &arm)
{
  const std::vector<unsigned> fields = draw_keys (settings, 8, 8);
  std::string cases;
  for (size_t key = 0; key < fields.size (); ++key)
    cases += format ("    case %d: %s\n", key,
                     format (("/* %1% %2% */ " + arm).c_str (), fields[key],
                             arm_value (key)));
  return {
    name,
    with_caller (
        name,
        "#pragma GCC visibility push(hidden)\n"
        "struct record { unsigned f0, f1, f2, f3, f4, f5, f6, f7; }\n"
        "  record = { 5, 9, 2, 7, 1, 8, 3, 4 }, *r = &record;\n"
        "struct box { short x, y, w, h; } box;\n"
        "struct part { const char *name; int w, h; double k; } part;\n"
        "union { int f0, f2, f4, f6; unsigned f1, f3, f5, f7; } one, other;\n"
        "#pragma GCC visibility pop",
        "  switch (x)\n    {\n" + cases + "    }\n", false),
    fields
  };
}

// A switch on one key, with a switch on another in each arm.  The compiler
// cannot see that both come from one input.
site
two_keys (const options &settings, unsigned rows, unsigned columns)
{
  const std::string name = format ("two_keys_%dx%d", rows, columns);
  const std::vector<unsigned> results
      = draw_keys (settings, size_t{ rows } * columns, 200);
  std::vector<unsigned> keys;
  std::string body = "  unsigned a = x >> 8, b = x & 255;\n"
                     "  __asm__ (\"\" : \"+r\" (a), \"+r\" (b));\n"
                     "  switch (a)\n    {\n";
  for (unsigned row = 0; row < rows; ++row)
    {
      body += format ("    case %d: switch (b) {", row);
      for (unsigned column = 0; column < columns; ++column)
        {
          body
              += format (" case %d: return %d;", column, results[keys.size ()]);
          keys.push_back (row << 8 | column);
        }
      body += " } break;\n";
    }
  return { name, with_caller (name, "", body + "    }\n", false), keys };
}

// Checks that a number is one of SIZE below LIMIT.  A quarter of the inputs are
// not.
site
own_key (const options &settings, size_t size, unsigned limit)
{
  const std::string name = format ("own_key_%d_of_%d", size, limit);
  const std::vector<unsigned> keys
      = draw_keys (settings, size + size / 3, limit);
  std::string cases;
  for (size_t i = 0; i < size; ++i)
    cases += format ("    case %1%: return %1%;\n", keys[i]);
  return { name,
           with_caller (name, "", "  switch (x)\n    {\n" + cases + "    }\n",
                        false),
           keys };
}

std::vector<site>
all_sites (const options &settings)
{
  std::vector<site> sites;
  for (const char *form : { "strcmp", "counted" })
    for (const char *list : { "zones", "identifiers" })
      for (const size_t size : { 16, 256 })
        sites.push_back (word_table (settings, form, list, size));
  for (const size_t size : { 8, 32 })
    sites.push_back (integer_table (settings, size));
  for (const bool is_nested : { true, false })
    for (const size_t size : { 6, 16 })
      sites.push_back (if_tree (settings, size, is_nested));
  sites.push_back (arms (settings, "field_read", "return r->f%1%;"));
  sites.push_back (arms (settings, "field_count", "r->f%1%++; break;"));
  sites.push_back (
      arms (settings, "struct_fill",
            "box = (struct box){ %1%, %2%, %2% / 3, %2% / 7 }; break;"));
  sites.push_back (
      arms (settings, "struct_mixed",
            "part = (struct part){ \"p%1%\", %2%, %2% / 3, %2%.5 }; break;"));
  sites.push_back (
      arms (settings, "arms_agree", "return one.f%1% == other.f%1%;"));
  sites.push_back (two_keys (settings, 3, 3));
  sites.push_back (two_keys (settings, 5, 4));
  sites.push_back (two_keys (settings, 12, 12));
  for (const unsigned limit : { 32, 4096 })
    for (const size_t size : { 6, 24 })
      sites.push_back (own_key (settings, size, limit));
  sites.erase (std::remove_if (sites.begin (), sites.end (),
                               [&] (const site &each) {
                                 return !settings.selects ("shape", each.name);
                               }),
               sites.end ());
  return sites;
}

// Each compiler's object, and then the baseline's for each style of gperf.
std::vector<job>
jobs_for (const options &settings, const site &each)
{
  const fs::path folder = settings.seed_folder ();
  const fs::path source = folder / "src" / (each.name + ".c");
  write_file (source, each.source);
  std::vector<job> jobs;
  for (const compiler &by : settings.compilers)
    jobs.push_back (compile_job (by, "-O2 -fPIE", source,
                                 folder / by.label / (each.name + ".o")));
  if (!each.words)
    return jobs;
  const fs::path words = fs::path (source).replace_extension (".gperf");
  write_file (words, each.words->gperf_source ());
  for (const std::string style : { "", "--compare-lengths" })
    {
      const fs::path object = folder / "gperf" / (each.name + style + ".o");
      jobs.push_back (
          { object,
            format ("gperf %s %s | %s -O2 -fPIE -x c -c - -o %s", style,
                    quote (words), settings.compilers[baseline].command,
                    quote (object)),
            each.words->gperf_source () });
    }
  return jobs;
}

// For each input, its place among the site's keys or words.
std::vector<size_t>
draw_places (const options &settings, size_t choices, const std::string &input)
{
  random_source random (settings.seed, input);
  std::vector<size_t> places (input_count);
  for (size_t i = 0; i < input_count; ++i)
    places[i] = input == "same"
                    ? i * same_keys / input_count * choices / same_keys
                    : static_cast<size_t> (random.between (0, choices - 1));
  return places;
}

// The best round of each of JOBS, as a mean over code placements.
figures
time_site (const options &settings, const site &each,
           const std::vector<job> &jobs, const std::string &input)
{
  std::vector<unsigned> keys;
  std::vector<std::pair<const char *, size_t>> texts;
  for (const size_t place : draw_places (
           settings,
           each.words ? each.words->literals.size () : each.keys.size (),
           input))
    if (each.words)
      texts.emplace_back (each.words->literals[place].c_str (),
                          each.words->literals[place].size ());
    else
      keys.push_back (each.keys[place]);
  const void *data
      = each.words ? static_cast<void *> (texts.data ()) : keys.data ();

  options field = settings;
  field.compilers.resize (jobs.size (), { "gperf", "", "" });
  std::vector<figures> placed;
  for (const fs::path &pad : placement_pads (
           settings, settings.placements.value_or (most_placements)))
    {
      std::vector<void *> libraries;
      libraries.reserve (jobs.size ());
      for (const job &object : jobs)
        libraries.push_back (
            link_and_load (format ("%s.%s.%s.so", object.product.string (),
                                   input, pad.stem ().string ()),
                           pad, { object.product }));
      figures &best = placed.emplace_back (jobs.size (), untimed);
      for (unsigned round = 0;
           round < settings.rounds.value_or (default_rounds); ++round)
        race (field, each.name, round, best,
              [&] (size_t who, std::string &checksum) {
                return time_kernel (libraries[who], each.name, data,
                                    input_count, checksum);
              });
    }
  return mean_figures (placed);
}

} // namespace

void
bench_reach (const options &settings)
{
  const std::vector<site> sites = all_sites (settings);
  std::vector<std::vector<job>> jobs;
  std::vector<job> all;
  for (const site &each : sites)
    {
      jobs.push_back (jobs_for (settings, each));
      all.insert (all.end (), jobs.back ().begin (), jobs.back ().end ());
    }
  build (settings, all);
  if (!settings.measures ())
    return;

  for (const std::string &input :
       settings.select ("input", { "uniform", "same" }))
    {
      std::vector<row> rows{ row ().texts ({ "site", "ours", "best peer",
                                             "gperf", "peer/ours",
                                             "gperf/ours" }) };
      for (size_t i = 0; i < sites.size (); ++i)
        {
          const figures ns = time_site (settings, sites[i], jobs[i], input);
          const auto others
              = ns.begin () + static_cast<long> (settings.compilers.size ());
          const double peer = best_peer ({ ns.begin (), others });
          const double gperf = others == ns.end ()
                                   ? std::nan ("")
                                   : *std::min_element (others, ns.end ());
          rows.emplace_back ()
              .text (sites[i].name)
              .numbers ({ ns[subject], peer, gperf, peer / ns[subject],
                          gperf / ns[subject] });
        }
      print_table ("Nanoseconds a call, on " + input + " input", rows);
    }
}

} // namespace switchlower::bench
