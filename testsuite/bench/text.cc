// Splits text, and reads and writes whole files.

#include "text.h"

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <fstream>
#include <sstream>

namespace switchlower::bench
{

std::vector<std::string>
split (const std::string &text, const char *separators)
{
  std::vector<std::string> pieces;
  boost::split (pieces, text, boost::is_any_of (separators));
  return pieces;
}

std::string
read_file (const fs::path &file)
{
  const std::ifstream stream (file, std::ios::binary);
  if (!stream)
    throw std::runtime_error ("cannot read " + file.string ());
  std::ostringstream content;
  content << stream.rdbuf ();
  return content.str ();
}

void
write_file (const fs::path &file, const std::string &content)
{
  fs::create_directories (file.parent_path ());
  if (!(std::ofstream (file, std::ios::binary) << content << std::flush))
    throw std::runtime_error ("cannot write " + file.string ());
}

std::vector<fs::path>
files_in (const fs::path &folder)
{
  std::vector<fs::path> files;
  for (const auto &entry : fs::directory_iterator (folder))
    if (entry.is_regular_file ())
      files.push_back (entry.path ());
  std::sort (files.begin (), files.end ());
  return files;
}

std::string
read_files (const fs::path &folder)
{
  std::string text;
  for (const fs::path &file : files_in (folder))
    text += read_file (file);
  return text;
}

} // namespace switchlower::bench
