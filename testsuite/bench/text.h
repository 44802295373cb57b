// Text in and out: printf-style formatting and whole files.

#ifndef SWITCHLOWER_BENCH_TEXT_H
#define SWITCHLOWER_BENCH_TEXT_H

#include <boost/format.hpp>
#include <filesystem>
#include <string>
#include <vector>

namespace switchlower::bench
{

namespace fs = std::filesystem;

template <typename... Arguments>
std::string
format (const char *pattern, const Arguments &...arguments)
{
  return (boost::format (pattern) % ... % arguments).str ();
}

// The pieces of TEXT between any of the characters SEPARATORS; at least one.
std::vector<std::string> split (const std::string &text,
                                const char *separators);

std::string read_file (const fs::path &file);

// Also makes the folders above FILE.
void write_file (const fs::path &file, const std::string &content);

// The regular files directly in FOLDER, sorted by name.
std::vector<fs::path> files_in (const fs::path &folder);

// Those files, one after another.
std::string read_files (const fs::path &folder);

} // namespace switchlower::bench

#endif
