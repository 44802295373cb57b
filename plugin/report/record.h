// A line of a report: what became of one copy of one site.

#ifndef SWITCHLOWER_REPORT_RECORD_H
#define SWITCHLOWER_REPORT_RECORD_H

#include <optional>
#include <string>
#include <vector>

namespace switchlower
{

struct missed_chance
{
  std::string reason;
  // What the user can change.
  std::string advice;
};

struct modelled_cost
{
  double cycles;
  double bytes;
};

struct site_record
{
  std::string id;
  std::string kind;
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
  std::string function;
  // Its runs: in all if PROFILED, and otherwise as guessed for one call.
  double hotness = 0;
  bool profiled = false;
  std::vector<std::string> lowerings;
  std::optional<modelled_cost> chosen;
  std::optional<modelled_cost> plain;
  // Why it was left as it is; empty if it was not.
  std::string left;
  std::vector<missed_chance> missed;
};

// False in a build without the JSON library, which has neither function below.
extern const bool has_json;

// Without a newline.  Bytes that are not UTF-8 are replaced.
std::string json_line (const site_record &record);
// Throws std::runtime_error, saying what is wrong with LINE.
site_record parse_record (const std::string &line);

} // namespace switchlower

#endif
