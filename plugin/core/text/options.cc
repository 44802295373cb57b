#include "core/text/options.h"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cctype>
#include <charconv>
#include <vector>

namespace switchlower
{
namespace
{

using complaint = std::optional<std::string>;

constexpr unsigned largest_density = 1000;
constexpr std::array<std::string_view, 3> median_names{ "tuned", "middle",
                                                        "densest" };

std::string
quoted (std::string_view text)
{
  return "'" + std::string (text) + "'";
}

bool
is_blank (char c)
{
  return c == ' ';
}

template <typename Names>
std::string
listed (const Names &names)
{
  std::string list;
  for (const auto &name : names)
    list.append (list.empty () ? "" : ", ").append (name);
  return list;
}

std::string
trimmed (std::string_view text)
{
  return boost::algorithm::trim_copy_if (std::string (text), is_blank);
}

template <typename Choice, typename Names>
complaint
parse_choice (std::string_view text, const Names &names, Choice &choice)
{
  const auto found = std::find (names.begin (), names.end (), text);
  if (found == names.end ())
    return quoted (text) + " is not one of " + listed (names);
  choice = static_cast<Choice> (found - names.begin ());
  return {};
}

std::vector<std::string>
items_of (std::string_view list)
{
  std::vector<std::string> items;
  boost::algorithm::split (items, list, [] (char c) { return c == ','; });
  return items;
}

complaint
move_lowerings (std::string_view list, lowering_set &from, lowering_set &to)
{
  for (const std::string &name : items_of (list))
    {
      lowering named{};
      if (complaint c = parse_choice (trimmed (name), lowering_names, named))
        return c;
      from = from - lowering_set{ named };
      to |= { named };
    }
  return {};
}

complaint
set_density (user_options &s, std::string_view text)
{
  unsigned density = 0;
  const char *end = text.data () + text.size ();
  if (std::from_chars (text.data (), end, density).ptr != end || density < 1
      || density > largest_density)
    return quoted (text) + " is not a whole number from 1 to "
           + std::to_string (largest_density);
  s.density_percent = 100 * density;
  return {};
}

complaint
set_branches_only (user_options &s, std::string_view)
{
  s.data_tables = false;
  s.disabled |= { lowering::table, lowering::lookup, lowering::merge };
  return {};
}

complaint
set_table_section (user_options &s, std::string_view name)
{
  const auto is_plain = [] (unsigned char c) {
    return std::isalnum (c) != 0 || c == '.' || c == '_';
  };
  if (name.empty () || !std::all_of (name.begin (), name.end (), is_plain))
    return quoted (name) + " is not made of letters, digits, '.' and '_'";
  for (const char *writable : { ".data", ".bss", ".tdata", ".tbss" })
    if (name == writable)
      return quoted (name) + " is writable, and tables are read-only";
  s.table_section = name;
  return {};
}

bool
parse_id (std::string_view text, std::uint32_t &id)
{
  const char *end = text.data () + text.size ();
  const auto [stop, problem] = std::from_chars (text.data (), end, id, 16);
  return stop == end && problem == std::errc ();
}

template <std::vector<site_range> user_options::*ranges>
complaint
add_sites (user_options &s, std::string_view list)
{
  for (const std::string_view item : items_of (list))
    {
      const std::size_t dash = item.find ('-');
      site_range range{};
      if (!parse_id (item.substr (0, dash), range.first)
          || !parse_id (dash == std::string_view::npos ? item
                                                       : item.substr (dash + 1),
                        range.last)
          || range.first > range.last)
        return quoted (item)
               + " is neither a site's id, of up to 8 hexadecimal digits, nor "
                 "a rising range FIRST-LAST of them";
      (s.*ranges).push_back (range);
    }
  return {};
}

complaint
set_report_folder (user_options &s, std::string_view folder)
{
  if (folder.empty ())
    return "a folder is needed";
  s.report_folder = folder;
  return {};
}

template <auto flag>
complaint
set_flag (user_options &s, std::string_view)
{
  s.*flag = true;
  return {};
}

struct option_entry
{
  std::string_view name;
  // Empty if the option takes no value.
  std::string_view value_name;
  bool per_function;
  std::string_view help;
  complaint (*apply) (user_options &, std::string_view);
};

constexpr std::array<option_entry, 14> option_table{ {
    { "density", "N", true, "allow N table slots a comparison (8; 3 for size)",
      set_density },
    { "disable", "NAME,...", true, "do without these lowerings",
      [] (user_options &s, std::string_view names) {
        return move_lowerings (names, s.forced, s.disabled);
      } },
    { "force", "NAME,...", true, "use these lowerings wherever they apply",
      [] (user_options &s, std::string_view names) {
        return move_lowerings (names, s.disabled, s.forced);
      } },
    { "median", "RULE", true, "split trees by tuned, middle or densest",
      [] (user_options &s, std::string_view rule) {
        return parse_choice (rule, median_names, s.median);
      } },
    { "branches-only", "", true, "no jump tables, data tables or lookups",
      set_branches_only },
    { "table-section", "NAME", true, "put all tables in the section NAME",
      set_table_section },
    { "graph", "", true, "draw each plan in a Graphviz file",
      set_flag<&settings::graph> },
    { "report", "DIR", false, "describe each site in a JSON Lines file in DIR",
      set_report_folder },
    { "off", "", true, "leave everything to GCC",
      set_flag<&user_options::off> },
    { "only", "ID[-ID],...", false, "leave all but these sites to GCC",
      add_sites<&user_options::only> },
    { "except", "ID[-ID],...", false, "leave these sites to GCC",
      add_sites<&user_options::except> },
    // It has done its work before the options are read.
    { "optional", "", false,
      "step aside in a compiler that this was not built for",
      [] (user_options &, std::string_view) { return complaint (); } },
    { "help", "", false, "print this text", set_flag<&settings::help> },
    { "version", "", false, "print the plugin's version",
      set_flag<&settings::version> },
} };

std::string
usage (const option_entry &entry)
{
  std::string text (entry.name);
  if (!entry.value_name.empty ())
    text.append ("=").append (entry.value_name);
  return text;
}

} // namespace

const char *
user_options::turns_off (std::uint32_t id) const
{
  const auto holds = [id] (const site_range &range) {
    return range.first <= id && id <= range.last;
  };
  if (off)
    return "off";
  if (!only.empty () && std::none_of (only.begin (), only.end (), holds))
    return "only";
  return std::any_of (except.begin (), except.end (), holds) ? "except"
                                                             : nullptr;
}

complaint
apply_option (user_options &options, std::string_view option,
              option_scope scope)
{
  const std::size_t equals = option.find ('=');
  const bool has_value = equals != std::string_view::npos;
  const std::string name = trimmed (option.substr (0, equals));
  std::vector<std::string> valid;
  for (const option_entry &entry : option_table)
    {
      if (scope == option_scope::function && !entry.per_function)
        continue;
      valid.push_back (usage (entry));
      if (entry.name != name)
        continue;
      if (has_value && entry.value_name.empty ())
        return "option " + quoted (name) + " takes no value";
      const complaint c = entry.apply (
          options, has_value ? trimmed (option.substr (equals + 1)) : "");
      if (c)
        return "bad value for option " + quoted (name) + ": " + *c;
      return {};
    }
  return "unknown option " + quoted (name) + "; the options are "
         + listed (valid);
}

std::string
options_help ()
{
  constexpr std::size_t usage_width = 20;
  std::string text = "Options, each as -fplugin-arg-switchlower-OPTION:\n";
  for (const option_entry &entry : option_table)
    {
      std::string left = usage (entry);
      left.resize (usage_width, ' ');
      text.append ("  ").append (left).append (entry.help).append ("\n");
    }
  return text + "The lowerings are " + listed (lowering_names)
         + ".\nFor one function: __attribute__ ((switchlower (\"OPTION\", "
           "...)))\n";
}

} // namespace switchlower
