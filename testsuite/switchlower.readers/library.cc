// Searches as C++ spells them.
// { dg-do compile { target hosted } }
// { dg-additional-options "-std=c++17 -fopt-info-optimized=scratch/info" }

#include <algorithm>
#include <array>
#include <string_view>

#include "rows.h"

struct bird { std::string_view name; int value; };
constexpr bird birds[] = { BIRDS (ROW) };
constexpr std::array<std::pair<int, int>, 20> ports{ { PORTS (ROW) } };

extern "C" int
range_for (std::string_view s)
{
  for (const auto &[name, value] : birds)
    if (name == s)
      return value;
  return 0;
}

extern "C" int
find_word (std::string_view s)
{
  const auto row = std::find_if (std::begin (birds), std::end (birds),
                                 [s] (const bird &b) { return b.name == s; });
  return row != std::end (birds) ? row->value : 0;
}

extern "C" int
find_number (int number)
{
  const auto row = std::find_if (ports.begin (), ports.end (),
                                 [=] (auto &p) { return p.first == number; });
  return row != ports.end () ? row->second : 0;
}

// { dg-final { scan-file-times "search of 19 string literals lowered" 2 info } }
// { dg-final { scan-file "search of a constant table read as a switch" info } }
// { dg-final { instructions range_for call == 0 { target x86_64 && lp64 } } }
// { dg-final { instructions find_word call == 0 { target x86_64 && lp64 } } }
