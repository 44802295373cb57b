// A build cache: beside each product lies a digest of what it was made from.

#include "build.h"

#include "shell.h"

#include <boost/algorithm/string/predicate.hpp>
#include <iostream>
#include <sstream>

namespace switchlower::bench
{
namespace
{

fs::path
digest_file (const job &work)
{
  return work.product.string () + ".digest";
}

std::string
digest (const job &work)
{
  return std::to_string (
      std::hash<std::string> () (work.command + work.inputs));
}

bool
is_done (const job &work)
{
  return fs::exists (work.product) && fs::exists (digest_file (work))
         && read_file (digest_file (work)) == digest (work);
}

void
perform (const job &work)
{
  fs::create_directories (work.product.parent_path ());
  fs::remove (digest_file (work));
  run (work.command);
  write_file (digest_file (work), digest (work));
}

// Unwind tables and notes are left out: they are not what a lowering makes.
bool
is_code_or_table (const std::string &section)
{
  return boost::starts_with (section, ".text")
         || boost::starts_with (section, ".rodata")
         || boost::starts_with (section, ".data");
}

} // namespace

job
compile_job (const compiler &with, const std::string &flags,
             const fs::path &source, const fs::path &object)
{
  return { object,
           format ("%s %s -c %s -o %s", with.command, flags, quote (source),
                   quote (object)),
           with.version + read_file (source) };
}

void
build (const options &settings, const std::vector<job> &jobs)
{
  const bool may_build = settings.selects ("step", "build");
  std::vector<const job *> due;
  for (const job &work : jobs)
    if (!is_done (work)
        || (may_build && boost::contains (work.command, "-fplugin=")))
      due.push_back (&work);
  if (due.empty ())
    return;
  if (!may_build)
    throw std::runtime_error (
        due.front ()->product.string ()
        + " is out of date: run --step build with the same options");
  std::cerr << format ("building %d of %d\n", due.size (), jobs.size ());
  in_parallel (
      due.size (), [&] (size_t i) { perform (*due[i]); }, settings.jobs);
}

std::vector<fs::path>
placement_pads (const options &settings, unsigned count)
{
  std::vector<fs::path> pads;
  for (unsigned offset = 0; offset < 64; offset += 64 / count)
    {
      pads.push_back (settings.out / "pads" / format ("%d.o", offset));
      // With a profile, the code that matters is in a section of its own.
      const job assemble{ pads.back (),
                          format ("echo '.text; %1%; .section .text.hot; %1%' "
                                  "| as --noexecstack -o %2%",
                                  format (".p2align 6; .skip %d", 64 + offset),
                                  quote (pads.back ())),
                          "" };
      if (!is_done (assemble))
        perform (assemble);
    }
  return pads;
}

std::vector<double>
object_bytes (const std::vector<fs::path> &objects)
{
  // In batches, since the length of a shell command is limited.
  constexpr size_t batch = 64;
  std::vector<double> bytes;
  for (size_t first = 0; first < objects.size (); first += batch)
    {
      std::string command = "LC_ALL=C size -A";
      for (size_t i = first; i < std::min (first + batch, objects.size ()); ++i)
        command += " " + quote (objects[i]);
      for (const std::string &line : split (run (command).output, "\n"))
        {
          std::string section;
          double size = 0;
          std::istringstream (line) >> section >> size;
          if (section == "section") // The heading of the next object.
            bytes.push_back (0);
          else if (is_code_or_table (section))
            bytes.back () += size;
        }
    }
  return bytes;
}

} // namespace switchlower::bench
