// The command switchlower-summary: reads a folder of reports and sums it up.

#include "report/summary.h"

#include <algorithm>
#include <charconv>
#include <clocale>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>

#include <getopt.h>

namespace switchlower
{
namespace
{

namespace fs = std::filesystem;

constexpr const char *usage
    = "usage: switchlower-summary [--top=N | --list] DIR\n"
      "Sums up the reports that -fplugin-arg-switchlower-report=DIR wrote.\n"
      "  --top=N  show N gains and N missed chances (10)\n"
      "  --list   show every site instead, in the order of their ids\n";

std::vector<fs::path>
reports_in (const fs::path &folder)
{
  std::error_code problem;
  std::vector<fs::path> files;
  for (const fs::directory_entry &entry :
       fs::directory_iterator (folder, problem))
    if (entry.path ().extension () == ".jsonl" && entry.is_regular_file ())
      files.push_back (entry.path ());
  if (problem || files.empty ())
    throw std::runtime_error (folder.string () + ": "
                              + (problem
                                     ? problem.message ()
                                     : "there are no reports in this folder"));
  std::sort (files.begin (), files.end ());
  return files;
}

void
read_report (const fs::path &file, std::vector<site_record> &records)
{
  std::ifstream in (file);
  std::size_t number = 1;
  try
    {
      for (std::string line; std::getline (in, line); ++number)
        records.push_back (parse_record (line));
      if (!in.eof ())
        throw std::runtime_error (std::strerror (errno));
    }
  catch (const std::runtime_error &problem)
    {
      throw std::runtime_error (file.string () + ":" + std::to_string (number)
                                + ": " + problem.what ());
    }
}

bool
parse_count (std::string_view text, std::size_t &count)
{
  const char *end = text.data () + text.size ();
  const auto [stop, problem] = std::from_chars (text.data (), end, count);
  return stop == end && problem == std::errc ();
}

int
run (int argc, char **argv)
{
  const std::vector<option> options{ { "top", required_argument, nullptr, 't' },
                                     { "list", no_argument, nullptr, 'l' },
                                     { "help", no_argument, nullptr, 'h' },
                                     {} };
  std::size_t top = 10;
  bool lists = false;
  bool valid = true;
  opterr = 0;
  for (int c = 0;
       (c = getopt_long (argc, argv, "", options.data (), nullptr)) != -1;)
    if (c == 'h')
      {
        std::cout << usage;
        return 0;
      }
    else if (c == 'l')
      lists = true;
    else
      valid = valid && c == 't' && parse_count (optarg, top);
  if (!valid || optind != argc - 1)
    {
      std::cerr << usage;
      return 2;
    }

  const std::vector<fs::path> files = reports_in (argv[optind]);
  std::vector<site_record> records;
  for (const fs::path &file : files)
    read_report (file, records);
  const std::size_t copies = records.size ();
  const std::vector<site_record> sites = distinct_sites (std::move (records));
  if (lists)
    print_list (std::cout, sites);
  else
    {
      std::cout << "Units: " << files.size () << ", sites: " << sites.size ()
                << ", with their copies: " << copies << "\n\n";
      print_summary (std::cout, sites, top);
    }
  if (!std::cout.flush ())
    throw std::runtime_error ("cannot write the summary");
  return 0;
}

} // namespace
} // namespace switchlower

int
main (int argc, char **argv)
{
  std::setlocale (LC_CTYPE, "");
  try
    {
      return switchlower::run (argc, argv);
    }
  catch (const std::exception &problem)
    {
      std::cerr << "switchlower-summary: "
                << switchlower::printable (problem.what ()) << '\n';
      return 1;
    }
}
