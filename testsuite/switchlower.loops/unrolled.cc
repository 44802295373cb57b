// A search that is not worth skipping keeps its four steps, and its end.
// { dg-do run { target hosted && cxx } }

#include <algorithm>
#include <cstring>

template <typename Stops>
__attribute__ ((noipa)) const char *
find (const char *first, const char *last, Stops stops)
{
  return std::find_if (first, last, stops);
}

// Whether it finds STOP only within the range.
template <typename Stops>
bool
keeps_to_range (char stop, Stops stops)
{
  constexpr int place = 70;
  char text[200];
  std::memset (text, 'a', sizeof text);
  std::memset (text + place, stop, 20);
  for (int size = 0; size < 100; size++)
    if (find (text, text + size, stops) != text + std::min (size, place))
      return false;
  return true;
}

int
main ()
{
  return !(keeps_to_range ('"', [] (char c) { return c == '"'; })
           && keeps_to_range (0, [] (char c) { return c == 0; })
           && keeps_to_range ('"', [] (char c) { return c == '"' || c == '\\'; })
           && keeps_to_range ('1', [] (char c) { return c < 'A'; })
           && keeps_to_range ('/', [] (char c) { return c == '/' || c == '?'; }));
}
