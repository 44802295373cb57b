// Searches for a std::string among C strings, beside the same searches of a table
// that the plugin cannot read.
// { dg-do run { target hosted } }
// { dg-option-sets "-O2 -std=c++17" "-O3 -g -std=c++17" "-O2 -std=c++20" }
// { dg-additional-options "-fopt-info-optimized=scratch/info" }

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "rows.h"

struct bird { const char *name; int value; };
static const bird birds[] = { BIRDS (ROW) { "", 77 } };
bird writable[] = { BIRDS (ROW) { "", 77 } };
static int notes;

template <auto &rows>
[[gnu::noipa]] int
range_for (const std::string &s)
{
  for (const bird &row : rows)
    if (s == row.name)
      return row.value;
  return -1;
}

template <auto &rows>
[[gnu::noipa]] int
counted (std::string s)
{
  size_t i = 0;
  while (i < COUNT (rows) && rows[i].name != s)
    i++;
  s += '!';
  return i * s.size ();
}

template <auto &rows>
[[gnu::noipa]] int
by_find_if (const std::string &s)
{
  const bird *row = std::find_if (std::begin (rows), std::end (rows),
                                  [&] (const bird &b) { return s == b.name; });
  return row - rows;
}

// This one stays a loop.
template <auto &rows>
[[gnu::noipa]] int
with_an_effect (std::string s)
{
  for (const bird &row : rows)
    if (s == row.name)
      s = (&row == rows ? rows[5] : rows[2]).name, notes++;
  return std::exchange (notes, 0);
}

template <auto &rows>
[[gnu::noipa]] int
by_order (const std::string &s)
{
  for (const bird &row : rows)
    if (s.compare (row.name) < 0)
      return row.value;
  return -1;
}

static std::vector<std::string>
near_to (const std::string &name)
{
  return { name, name + 's', name + '\0', name.substr (0, 3), name.substr (name.size () / 2) };
}

int
main ()
{
  for (const bird &row : writable)
    for (const std::string &s : near_to (row.name))
      if (range_for<birds> (s) != range_for<writable> (s)
          || counted<birds> (s) != counted<writable> (s)
          || by_find_if<birds> (s) != by_find_if<writable> (s)
          || with_an_effect<birds> (s) != with_an_effect<writable> (s)
          || by_order<birds> (s) != by_order<writable> (s))
        return 1;
}

// At -O3 GCC may unroll a search into a chain.
// { dg-final { scan-file-times "of 19 string literals lowered" 3 info { target x86_64 && lp64 } } }
