// Scanner loops as C++ programs spell them.

#include "scanner.h"

#include <algorithm>
#include <string_view>

KERNEL (string_view)
{
  unsigned sum = 0;
  std::string_view rest (reinterpret_cast<const char *> (work->text), size);
  for (;; rest.remove_prefix (1))
    {
      while (!rest.empty () && rest.front () != ';' && rest.front () != '=')
        rest.remove_prefix (1);
      if (rest.empty ())
        return sum;
      sum = note (sum, rest.size ());
    }
}

KERNEL (find_if)
{
  const auto is_separator
      = [] (char byte) { return byte == '/' || byte == '?' || byte == '#'; };
  unsigned sum = 0;
  const std::string_view text (reinterpret_cast<const char *> (work->text),
                               size);
  for (auto next = text.begin ();
       (next = std::find_if (next, text.end (), is_separator)) != text.end ();
       ++next)
    sum = note (sum, text.end () - next);
  return sum;
}
