// Draws the synthetic shapes and reads the real ones.

#include "shapes.h"

#include <algorithm>
#define BOOST_BIND_GLOBAL_PLACEHOLDERS // Boost 1.74's parser warns otherwise.
#include <boost/property_tree/json_parser.hpp>
#include <set>
#include <sstream>

namespace switchlower::bench
{
namespace
{

using key_set = std::set<key>;

shape
with_an_arm_each (const std::string &name, const key_set &keys,
                  const std::string &group = "irregular")
{
  shape result{ name, group, {} };
  for (const key value : keys)
    result.cases.push_back (
        { value, value, static_cast<unsigned> (result.cases.size ()) });
  return result;
}

key_set
distinct_keys (random_source &random, size_t count, key low, key high)
{
  key_set keys;
  while (keys.size () < count)
    keys.insert (random.between (low, high));
  return keys;
}

key_set
progression (key first, key count, key step = 1)
{
  key_set keys;
  for (key i = 0; i < count; ++i)
    keys.insert (first + i * step);
  return keys;
}

// Each two BOUNDS in turn are the start and the end of a range.
shape
ranges_over_six_arms (const std::string &name, const key_set &bounds,
                      unsigned bits, random_source &random)
{
  shape result{ name, "irregular", {}, bits };
  for (auto bound = bounds.begin (); bound != bounds.end ();)
    {
      const key low = *bound++;
      const key end = *bound++;
      result.cases.push_back (
          { low, end - 1, static_cast<unsigned> (random.between (0, 5)) });
    }
  return result;
}

key_set
run_with_outliers (random_source &random)
{
  key_set keys = distinct_keys (random, 3, 1000, INT32_MAX);
  keys.merge (progression (random.between (0, 100), 32));
  return keys;
}

key_set
powers_of_two ()
{
  key_set keys;
  for (unsigned bit = 0; bit < 32; ++bit)
    keys.insert (key{ 1 } << bit);
  return keys;
}

key_set
four_character_codes (random_source &random)
{
  key_set keys;
  while (keys.size () < 32)
    {
      key code = 0;
      for (int i = 0; i < 4; ++i)
        code = code << 8 | random.between ('a', 'z');
      keys.insert (code);
    }
  return keys;
}

// As in Unicode's tables, widths and gaps come in all orders of magnitude.
key_set
unicode_bounds (random_source &random)
{
  key_set bounds;
  key position = 0;
  for (int range = 0; range < 100; ++range)
    for (const int most_bits : { 14, 10 })
      {
        position
            += random.between (1, key{ 1 } << random.between (0, most_bits));
        bounds.insert (position);
      }
  return bounds;
}

shape
parse_shape (const std::string &name, const std::string &json)
{
  boost::property_tree::ptree record;
  std::istringstream stream (json);
  read_json (stream, record);

  shape result{ name, "real", {} };
  result.bits = record.get<unsigned> ("bits");
  result.is_signed = record.get<bool> ("signed");
  result.own_arms
      = record.get<std::string> ("arms") == "code" ? "code" : "const";
  result.origin = record.get<std::string> ("package") + ": "
                  + record.get<std::string> ("function");
  for (const auto &entry : record.get_child ("cases"))
    {
      std::vector<key> fields;
      for (const auto &field : entry.second)
        fields.push_back (result.is_signed
                              ? key{ field.second.get_value<int64_t> () }
                              : key{ field.second.get_value<uint64_t> () });
      result.cases.push_back ({ fields.at (0), fields.at (1),
                                static_cast<unsigned> (fields.at (2)) });
    }
  return result;
}

std::mt19937_64
seeded_engine (unsigned seed, const std::string &purpose)
{
  const std::string text = format ("%d %s", seed, purpose);
  std::seed_seq sequence (text.begin (), text.end ());
  return std::mt19937_64 (sequence);
}

} // namespace

unsigned
shape::bytes () const
{
  unsigned size = 1;
  while (size * 8 < bits)
    size *= 2;
  return size;
}

random_source::random_source (unsigned seed, const std::string &purpose)
    : engine (seeded_engine (seed, purpose))
{
}

key
random_source::between (key low, key high)
{
  if (low == high)
    return low;
  return low
         + std::uniform_int_distribution<uint64_t> (
             0, static_cast<uint64_t> (high - low)) (engine);
}

shape
sparse_shape (const std::string &name, size_t count, unsigned seed)
{
  random_source random (seed, name);
  return with_an_arm_each (name, distinct_keys (random, count, 0, UINT32_MAX));
}

shape
clustered_shape (const std::string &name, size_t count, unsigned seed)
{
  random_source random (seed, name);
  key_set keys;
  for (const key first : distinct_keys (random, count, 0, INT32_MAX))
    keys.merge (progression (first, random.between (8, 16)));
  return with_an_arm_each (name, keys);
}

shape
dense_shape (size_t count)
{
  return with_an_arm_each (format ("dense_%d", count), progression (0, count),
                           "dense");
}

std::vector<shape>
synthetic_shapes (unsigned seed)
{
  random_source random (seed, "shapes");
  std::vector<shape> shapes;
  for (const size_t count : { 8, 16, 64, 256 })
    shapes.push_back (sparse_shape (format ("sparse_%d", count), count, seed));
  for (const size_t count : { 4, 16 })
    shapes.push_back (
        clustered_shape (format ("clusters_%d", count), count, seed));
  shapes.push_back (with_an_arm_each ("outliers", run_with_outliers (random)));
  const key stride = random.between (20, 1000);
  shapes.push_back (with_an_arm_each (
      "strided", progression (random.between (0, 1000), 32, stride)));
  shapes.push_back (with_an_arm_each ("powers", powers_of_two ()));
  shapes.push_back (with_an_arm_each ("fourcc", four_character_codes (random)));
  shapes.push_back (ranges_over_six_arms (
      "byte_ranges", distinct_keys (random, 48, 0, 256), 8, random));
  shapes.push_back (ranges_over_six_arms ("unicode_ranges",
                                          unicode_bounds (random), 32, random));
  for (const int count : { 4, 16, 64, 256 })
    shapes.push_back (dense_shape (count));
  return shapes;
}

std::vector<shape>
real_shapes (const options &settings, size_t min_cases, size_t sample)
{
  std::vector<shape> all;
  for (const fs::path &file :
       files_in (settings.source_tree / "testsuite/bench/shapes"))
    {
      if (file.extension () != ".jsonl")
        continue;
      std::string package = file.stem ();
      std::replace (package.begin (), package.end (), '.', '_');
      std::istringstream lines (read_file (file));
      int number = 0;
      for (std::string line; std::getline (lines, line);)
        {
          shape parsed
              = parse_shape (format ("%s_%d", package, ++number), line);
          if (parsed.cases.size () >= min_cases)
            all.push_back (std::move (parsed));
        }
    }
  std::vector<shape> drawn;
  std::sample (all.begin (), all.end (), std::back_inserter (drawn),
               std::min (sample, all.size ()),
               random_source (settings.seed, "sample").engine);
  return drawn;
}

std::vector<shape>
select_shapes (const options &settings, const std::vector<shape> &shapes)
{
  std::vector<shape> selected;
  for (const shape &each : shapes)
    if (settings.selects ("group", each.group)
        && settings.selects ("shape", each.name))
      selected.push_back (each);
  if (selected.empty ())
    throw std::runtime_error ("--group and --shape leave no shape to measure");
  return selected;
}

} // namespace switchlower::bench
