#include "report/summary.h"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <boost/format.hpp>
#include <cwchar>
#include <cwctype>
#include <map>
#include <ostream>

namespace switchlower
{
namespace
{

using site_list = std::vector<site_record>;

// The C library calls these printable, though they reorder what follows.
bool
changes_direction (wchar_t c)
{
  return c == 0x61c || c == 0x200e || c == 0x200f
         || (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

bool
is_priced (const site_record &site)
{
  return site.left.empty () && site.chosen && site.plain;
}

double
cycles_saved (const site_record &site)
{
  return is_priced (site) ? site.plain->cycles - site.chosen->cycles : 0;
}

std::string
place (const site_record &site)
{
  return printable (site.file + ":" + std::to_string (site.line) + ": "
                    + site.kind + " in " + site.function);
}

std::string
outcome (const site_record &site)
{
  if (!site.left.empty ())
    return printable ("left: " + site.left);
  return site.lowerings.empty ()
             ? "goto"
             : printable (boost::algorithm::join (site.lowerings, ", "));
}

boost::format
hotness (const site_record &site)
{
  return boost::format (site.profiled ? "runs: %.0f" : "runs a call: %.3g")
         % site.hotness;
}

// The TOP of those SITES that are WANTED, by falling WORTH.  Counted runs come
// before guessed ones, with which they cannot be compared.
template <typename Wanted, typename Worth>
site_list
best (const site_list &sites, std::size_t top, Wanted wanted, Worth worth)
{
  site_list found;
  std::copy_if (sites.begin (), sites.end (), std::back_inserter (found),
                wanted);
  const auto rank = [&] (const site_record &site) {
    return std::pair (site.profiled && site.hotness > 0, worth (site));
  };
  std::stable_sort (found.begin (), found.end (),
                    [&] (const site_record &a, const site_record &b) {
                      return rank (a) > rank (b);
                    });
  found.resize (std::min (top, found.size ()));
  return found;
}

void
print_totals (std::ostream &out, const site_list &sites)
{
  // The model cannot tell plans apart that are closer than this.
  constexpr double same_cycles = 0.5;
  struct totals
  {
    unsigned sites, left, faster, slower;
    double bytes, plain_bytes;
  };
  std::map<std::string, totals> kinds;
  std::map<std::string, unsigned> uses;
  for (const site_record &site : sites)
    {
      totals &sum = kinds[site.kind];
      ++sum.sites;
      sum.left += site.left.empty () ? 0 : 1;
      sum.faster += cycles_saved (site) > same_cycles ? 1 : 0;
      sum.slower += cycles_saved (site) < -same_cycles ? 1 : 0;
      if (is_priced (site))
        {
          sum.bytes += site.chosen->bytes;
          sum.plain_bytes += site.plain->bytes;
        }
      for (const std::string &name : site.lowerings)
        ++uses[name];
    }
  constexpr const char *row = "%-14s %7d %7d %7d %7d %9.0f %12.0f\n";
  out << "Kind             Sites    Left  Faster  Slower     Bytes  Plain "
         "bytes\n";
  for (const auto &[kind, sum] : kinds)
    out << boost::format (row) % printable (kind) % sum.sites % sum.left
               % sum.faster % sum.slower % sum.bytes % sum.plain_bytes;
  const char *separator = "\nLowerings: ";
  for (const auto &[name, count] : uses)
    out << std::exchange (separator, ", ") << printable (name) << ' ' << count;
  out << (uses.empty () ? "" : "\n");
}

void
print_gains (std::ostream &out, const site_list &sites, std::size_t top)
{
  const site_list gains = best (
      sites, top,
      [] (const site_record &site) { return cycles_saved (site) > 0; },
      [] (const site_record &site) {
        return cycles_saved (site) * site.hotness;
      });
  out << "\nSites that gain most, by modelled cycles times runs:"
      << (gains.empty () ? " none\n" : "\n");
  for (const site_record &site : gains)
    out << boost::format (
               "  %s\n    %s: %.1f -> %.1f cycles, %.0f -> %.0f bytes, %s\n")
               % place (site) % outcome (site) % site.plain->cycles
               % site.chosen->cycles % site.plain->bytes % site.chosen->bytes
               % hotness (site);
}

void
print_misses (std::ostream &out, const site_list &sites, std::size_t top)
{
  const site_list misses = best (
      sites, top,
      [] (const site_record &site) { return !site.missed.empty (); },
      [] (const site_record &site) { return site.hotness; });
  out << "\nHottest missed chances:" << (misses.empty () ? " none\n" : "\n");
  for (const site_record &site : misses)
    {
      out << "  " << place (site) << ", " << hotness (site) << '\n';
      for (const missed_chance &chance : site.missed)
        out << "    " << printable (chance.reason)
            << "\n      try: " << printable (chance.advice) << '\n';
    }
}

} // namespace

std::string
printable (const std::string &text)
{
  std::string shown;
  for (std::size_t at = 0; at < text.size ();)
    {
      std::mbstate_t state{};
      wchar_t c = 0;
      const std::size_t rest = text.size () - at;
      const std::size_t length = std::mbrtowc (&c, &text[at], rest, &state);
      if (length <= rest && std::iswprint (c) != 0 && !changes_direction (c))
        {
          shown.append (text, at, length);
          at += length;
        }
      else
        shown += str (boost::format ("\\x%02x")
                      % unsigned{ static_cast<unsigned char> (text[at++]) });
    }
  return shown;
}

site_list
distinct_sites (site_list records)
{
  const auto site = [] (const site_record &r) {
    return std::tie (r.file, r.line, r.column, r.kind);
  };
  const auto order = [&] (const site_record &r) {
    return std::tuple (site (r), !r.profiled, -r.hotness, !r.left.empty ());
  };
  std::stable_sort (records.begin (), records.end (),
                    [&] (const site_record &a, const site_record &b) {
                      return order (a) < order (b);
                    });
  records.erase (std::unique (records.begin (), records.end (),
                              [&] (const site_record &a, const site_record &b) {
                                return site (a) == site (b);
                              }),
                 records.end ());
  return records;
}

void
print_summary (std::ostream &out, const site_list &sites, std::size_t top)
{
  print_totals (out, sites);
  print_gains (out, sites, top);
  print_misses (out, sites, top);
}

void
print_list (std::ostream &out, site_list sites)
{
  std::stable_sort (
      sites.begin (), sites.end (),
      [] (const site_record &a, const site_record &b) { return a.id < b.id; });
  for (const site_record &site : sites)
    out << site.id << ' ' << place (site) << ": " << outcome (site) << '\n';
}

} // namespace switchlower
