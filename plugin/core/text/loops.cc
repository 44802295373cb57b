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

std::string
spelling (const lane_test &term)
{
  std::ostringstream text;
  if (term.folded != 0)
    text << "(x | " << +term.folded << ")";
  else
    text << "x";
  if (term.added != 0)
    text << " + " << +term.added;
  text << (term.compared == relation::equal  ? " == "
           : term.compared == relation::less ? " < "
                                             : " > ")
       << +term.constant;
  return text.str ();
}

std::string
entries (const shuffle_table &table)
{
  std::string text;
  for (const unsigned entry : table)
    text += (text.empty () ? "{" : " ") + std::to_string (entry);
  return text + "}";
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
         + (problem.copies ? ", copied" : "")
         + (problem.checks > 0 ? ", in one state" : "");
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
  const char *verdict = test.inverted ? "  step on if " : "  stop if ";
  if (const std::optional<word_test> &words = test.in_words)
    {
      if (words->below != 0)
        text << verdict << "a byte of the word < " << +words->below << "\n";
      for (const unsigned single : words->singles)
        text << verdict << "a byte of the word == " << single << "\n";
      if (words->beyond_ascii)
        text << verdict << "a byte of the word > 127\n";
    }
  if (const std::optional<shuffle_test> &tables = test.shuffled)
    {
      text << verdict << "shuffle (" << entries (tables->by_low) << ", x)";
      if (tables->by_high)
        text << " & shuffle (" << entries (*tables->by_high)
             << ", x >> 4) == 0\n";
      else
        text << " == x\n";
    }
  for (const lane_test &term : test.terms)
    text << verdict << spelling (term) << "\n";
  return text.str ();
}

std::string
listing (const skip_plan &planned)
{
  const std::optional<lane_test> &stop = planned.repeated_stop;
  return (stop ? "  leave to the loop if " + spelling (*stop) + "\n" : "")
         + listing (planned.test);
}

} // namespace switchlower::loops
