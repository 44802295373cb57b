// Writes and reads the lines of a report.

#include "report/record.h"

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

namespace switchlower
{
namespace
{

using json = nlohmann::ordered_json;

// More digits than the model can vouch for would only lengthen the line.
double
rounded (double number)
{
  constexpr double scale = 1000;
  return std::round (number * scale) / scale;
}

json
cost_json (const std::optional<modelled_cost> &cost)
{
  if (!cost)
    return nullptr;
  return { { "cycles", rounded (cost->cycles) },
           { "bytes", std::lround (cost->bytes) } };
}

const json &
member (const json &object, const std::string &name,
        bool (json::*is_right) () const noexcept, const std::string &wanted)
{
  const auto found = object.find (name);
  if (found == object.end () || !(*found.*is_right) ())
    throw std::runtime_error ("'" + name + "' is missing or is not " + wanted);
  return *found;
}

std::string
text (const json &object, const std::string &name)
{
  return member (object, name, &json::is_string, "a string");
}

const json &
list (const json &object, const std::string &name)
{
  return member (object, name, &json::is_array, "a list");
}

// The default for MOST is beyond any count, yet keeps sums and products finite.
double
number (const json &object, const std::string &name, double most = 1e30)
{
  const double value = member (object, name, &json::is_number, "a number");
  if (value < 0 || value > most)
    throw std::runtime_error ("'" + name + "' is out of range");
  return value;
}

unsigned
position (const json &object, const std::string &name)
{
  return static_cast<unsigned> (
      number (object, name, std::numeric_limits<unsigned>::max ()));
}

bool
has_value (const json &object, const std::string &name)
{
  return object.contains (name) && !object[name].is_null ();
}

std::optional<modelled_cost>
parse_cost (const json &object, const std::string &name)
{
  if (!has_value (object, name))
    return {};
  const json &cost = member (object, name, &json::is_object, "an object");
  return modelled_cost{ number (cost, "cycles"), number (cost, "bytes") };
}

json
parse_object (const std::string &line)
{
  // Copying a value recurses, so its depth must not be the input's to choose.
  const auto limit_depth = [] (int depth, json::parse_event_t, json &) {
    constexpr int deepest = 16;
    if (depth > deepest)
      throw std::runtime_error ("the line is nested too deeply");
    return true;
  };
  json object = json::parse (line, limit_depth, false);
  if (!object.is_object ())
    throw std::runtime_error ("the line is not a JSON object");
  return object;
}

} // namespace

const bool has_json = true;

std::string
json_line (const site_record &record)
{
  json missed = json::array ();
  for (const missed_chance &chance : record.missed)
    missed.push_back (
        { { "reason", chance.reason }, { "advice", chance.advice } });
  const json object{ { "id", record.id },
                     { "kind", record.kind },
                     { "file", record.file },
                     { "line", record.line },
                     { "column", record.column },
                     { "function", record.function },
                     { "hotness", rounded (record.hotness) },
                     { "profiled", record.profiled },
                     { "lowerings", record.lowerings },
                     { "chosen", cost_json (record.chosen) },
                     { "plain", cost_json (record.plain) },
                     { "left",
                       record.left.empty () ? json () : json (record.left) },
                     { "missed", missed } };
  return object.dump (-1, ' ', false, json::error_handler_t::replace);
}

site_record
parse_record (const std::string &line)
{
  const json object = parse_object (line);
  site_record record;
  record.id = text (object, "id");
  // Scripts paste it into compiler flags.
  if (record.id.size () != 8
      || record.id.find_first_not_of ("0123456789abcdef") != std::string::npos)
    throw std::runtime_error ("'id' is not 8 hexadecimal digits");
  record.kind = text (object, "kind");
  record.file = text (object, "file");
  record.line = position (object, "line");
  record.column = position (object, "column");
  record.function = text (object, "function");
  record.hotness = number (object, "hotness");
  record.profiled
      = member (object, "profiled", &json::is_boolean, "true or false");
  for (const json &name : list (object, "lowerings"))
    if (name.is_string ())
      record.lowerings.push_back (name);
    else
      throw std::runtime_error ("one of 'lowerings' is not a string");
  record.chosen = parse_cost (object, "chosen");
  record.plain = parse_cost (object, "plain");
  if (has_value (object, "left"))
    record.left = text (object, "left");
  for (const json &chance : list (object, "missed"))
    record.missed.push_back (
        { text (chance, "reason"), text (chance, "advice") });
  return record;
}

} // namespace switchlower
