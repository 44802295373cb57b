// What needs a C library on SPARC: real programs, and chains of strings.

#include "programs.h"
#include "shell.h"
#include "sparc.h"
#include "strings/chains.h"

#include <algorithm>
#include <set>

namespace switchlower::bench
{
namespace
{

// Programs in C that need no files and no operating system.
const std::set<std::string> firmware_programs
    = { "cmark", "jsmn", "libcsv", "stb_lexer", "yajl" };

constexpr size_t subject_count = 512;

// The harness's own main is dropped by the linker.
const char *const entry_source = R"(#include "harness.h"

unsigned
process_once (const char *text, size_t size)
{
  process (text, size);
  return checksum ^ checksum >> 32;
}
)";

std::vector<program>
choose_programs (options settings)
{
  std::string names;
  for (const std::string &name : settings.select (
           "program", { firmware_programs.begin (), firmware_programs.end () }))
    names += (names.empty () ? "" : ",") + name;
  settings.filters["program"] = names;
  return prepare_programs (settings);
}

std::vector<sparc_trial>
build_programs (const options &settings, const std::string &cpu,
                const std::string &level, const std::vector<program> &programs)
{
  const fs::path entry = settings.out / "sparc" / "entry.c";
  write_file (entry, entry_source);
  const std::string flags = format (
      "%s -mcpu=%s -fno-PIE -w -ffunction-sections -specs=newlib.specs", level,
      cpu);
  std::vector<sparc_trial> trials;
  std::vector<job> jobs;
  for (const program &what : programs)
    {
      sparc_trial &trial = trials.emplace_back (
          sparc_trial{ what.name, { what.role, "all" } });
      for (const size_t who : { subject, baseline })
        {
          const compiler &with = settings.compilers[who];
          const fs::path folder = what.folder.parent_path ()
                                  / format ("%s-%s%s", with.label, cpu, level);
          trial.runs[who].executable = folder / "program.elf";
          jobs.push_back (
              { trial.runs[who].executable,
                format ("cd %s && rm -f *.o && %s %s && %s", quote (folder),
                        compile_command (what, with, flags), quote (entry),
                        sparc_link_command (
                            settings, "*.o " + with_newlib (settings),
                            "process_once", trial.runs[who].executable)),
                with.version + read_files (what.folder) });
        }
    }
  build (settings, jobs);
  return trials;
}

std::vector<string_chain>
choose_chains (const options &settings)
{
  std::vector<string_chain> chains;
  for (const std::string &arms : settings.select ("arms", { "const", "code" }))
    for (const char *form : { "strcmp", "counted", "prefix" })
      for (const size_t size : { 4, 16, 64 })
        for (const char *words : { "zones", "keywords", "identifiers" })
          if (const string_chain chain{ form, words, arms,
                                        draw_words (settings, words, size) };
              settings.selects ("shape", chain.shape ()))
            chains.push_back (chain);
  return chains;
}

// Gives the address of an array of each subject's address and length.
uint32_t
place_subjects (sparc_emulator &machine,
                const std::vector<std::string> &subjects)
{
  std::string bytes;
  for (const std::string &text : subjects)
    bytes += text + '\0';
  uint32_t next = machine.place (bytes);
  std::string array;
  for (const std::string &text : subjects)
    {
      array += big_endian (next, 4) + big_endian (text.size (), 4);
      next += text.size () + 1;
    }
  return machine.place (array);
}

} // namespace

void
compare_sparc_programs (const options &settings, const std::string &cpu)
{
  const std::vector<program> programs = choose_programs (settings);
  std::vector<sparc_trial> trials
      = build_programs (settings, cpu, "-O2", programs);
  compare_runs (
      settings, cpu, "A byte of a program's input", trials,
      [&] (size_t i, sparc_run &run) {
        // The shorter of its inputs.
        const std::string text = read_file (programs[i].folder / "training.in");
        sparc_emulator machine (run.executable);
        time_call (cpu, machine, machine.place (text + '\0'), text.size (),
                   static_cast<double> (text.size ()), run);
      });
}

void
compare_sparc_program_sizes (const options &settings, const std::string &cpu)
{
  const std::vector<sparc_trial> trials
      = build_programs (settings, cpu, "-Os", choose_programs (settings));
  if (!settings.measures ())
    return;
  std::vector<row> rows{ row ().texts ({ "program",
                                         settings.compilers[baseline].label,
                                         "ours", "difference" }) };
  for (const sparc_trial &trial : trials)
    {
      const figures bytes = object_bytes (
          { trial.runs[baseline].executable, trial.runs[subject].executable });
      rows.emplace_back ()
          .text (trial.name)
          .numbers ({ bytes[0], bytes[1], bytes[1] - bytes[0] }, 0);
    }
  print_table (format ("Bytes at -Os on %s, with the library", cpu), rows);
}

void
compare_sparc_strings (const options &settings, const std::string &cpu)
{
  const std::vector<string_chain> chains = choose_chains (settings);
  std::vector<sparc_trial> trials;
  std::vector<job> jobs;
  for (const string_chain &chain : chains)
    {
      const fs::path source
          = settings.seed_folder () / "src" / (chain.name () + ".c");
      write_file (source, chain.source ());
      sparc_trial &trial = trials.emplace_back (sparc_trial{
          chain.name (),
          { format ("%s %d", chain.form, chain.literals.size ()) } });
      for (const size_t who : { subject, baseline })
        {
          const compiler &with = settings.compilers[who];
          const fs::path object = settings.seed_folder ()
                                  / (with.label + "-" + cpu)
                                  / (chain.name () + ".o");
          trial.runs[who].executable
              = fs::path (object).replace_extension ("elf");
          jobs.push_back (compile_job (
              with, "-O2 -specs=newlib.specs -mcpu=" + cpu, source, object));
          jobs.back ().command
              += " && "
                 + sparc_link_command (
                     settings, quote (object) + " -specs=newlib.specs -lc",
                     chain.name (), trial.runs[who].executable);
        }
    }
  build (settings, jobs);
  compare_runs (
      settings, cpu, "A lookup of a string", trials,
      [&] (size_t i, sparc_run &run) {
        sparc_emulator machine (run.executable);
        const uint32_t subjects = place_subjects (
            machine,
            draw_subjects (chains[i], "mixed", subject_count, settings.seed));
        time_call (cpu, machine, subjects, subject_count, subject_count, run);
      });
}

} // namespace switchlower::bench
