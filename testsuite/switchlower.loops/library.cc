// Iterators and string_view leave a plain loop once they are inlined.
// { dg-do compile { target x86_64 && hosted && cxx } }
// { dg-additional-options "-std=c++17 -fdump-tree-switchlower" }

#include <algorithm>
#include <string>
#include <string_view>

std::size_t
field (std::string_view rest)
{
  while (!rest.empty () && rest.front () != ';' && rest.front () != '=')
    rest.remove_prefix (1);
  return rest.size ();
}
// { dg-final { scan-plan {skip: runs of \[\^;=\]} field } }

bool
is_one_line (const std::string &text)
{
  for (const char letter : text)
    if (letter == '\n' || letter == '\r')
      return false;
  return true;
}
// { dg-final { scan-plan {skip: runs of \[\^\\n\\r\]} is_one_line } }

// Some versions of the library test four bytes in a round.
const char *
separator (const char *first, const char *last)
{
  return std::find_if (first, last,
                       [] (char c) { return c == '/' || c == '?' || c == '#'; });
}
// { dg-final { scan-plan {skip: runs of \[\^#/\?\]} separator } }
