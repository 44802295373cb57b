#include "core/text/loops.h"

#include "core/text/describe.h"

#include <iomanip>
#include <sstream>

namespace switchlower::loops
{
namespace
{

// As in a regular expression's brackets.
std::string
spelling (unsigned byte)
{
  const auto letter = static_cast<char> (byte);
  if (byte >= '\t' && byte <= '\r')
    return { '\\', "tnvfr"[byte - '\t'] };
  if (std::string_view ("\\]^-").find (letter) != std::string_view::npos)
    return { '\\', letter };
  if (byte >= ' ' && byte <= '~')
    return { letter };
  std::ostringstream text;
  text << "\\x" << std::hex << std::setfill ('0') << std::setw (2) << byte;
  return text.str ();
}

std::string
members (const byte_set &bytes)
{
  std::string text;
  for (unsigned low = 0; low < byte_values; ++low)
    if (bytes[low])
      {
        unsigned high = low;
        while (high + 1 < byte_values && bytes[high + 1])
          ++high;
        text += spelling (low) + (high > low + 1 ? "-" : "")
                + (high > low ? spelling (high) : "");
        low = high;
      }
  return text;
}

} // namespace

std::string
summary (const scan_problem &problem)
{
  const byte_set &stops = problem.stops;
  return "runs of "
         + (stops.none ()                      ? "any bytes"
            : stops.count () < byte_values / 2 ? "[^" + members (stops) + "]"
                                               : "[" + members (~stops) + "]")
         + (problem.delimiters > 0
                ? " up to " + counted (problem.delimiters, "delimiter")
                : "")
         + (problem.copies ? ", copied" : "");
}

std::string
comparison (const skip_plan &planned)
{
  std::ostringstream text;
  text << std::fixed << std::setprecision (1) << describe (planned.price)
       << " for a run of " << planned.mean_run << ", against "
       << planned.cycles_as_written << " cycles as written";
  return text.str ();
}

std::string
listing (const byte_test &test)
{
  std::ostringstream text;
  for (const lane_test &term : test.terms)
    {
      text << (test.inverted ? "  step on if " : "  stop if ");
      if (term.folded != 0)
        text << "(x | " << +term.folded << ")";
      else
        text << "x";
      if (term.added != 0)
        text << " + " << +term.added;
      text << (term.compared == relation::equal  ? " == "
               : term.compared == relation::less ? " < "
                                                 : " > ")
           << +term.constant << "\n";
    }
  return text.str ();
}

} // namespace switchlower::loops
