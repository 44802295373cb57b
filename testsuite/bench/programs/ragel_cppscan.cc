// Runs Ragel's example scanner for C++, with its streams replaced by the text
// and the checksum.

#include "harness.h"

#include <string_view>
#include <type_traits>

namespace
{

struct
{
  std::string_view rest;
  size_t last_count;

  void
  read (char *buffer, size_t room)
  {
    last_count = rest.copy (buffer, room);
    rest.remove_prefix (last_count);
  }

  size_t
  gcount () const
  {
    return last_count;
  }

  bool
  eof () const
  {
    return rest.empty ();
  }
} cin;

// Takes each token's kind and length, and drops the punctuation around them.
struct token_sink
{
  template <typename Value>
  token_sink &
  operator<< (Value value)
  {
    if constexpr (std::is_same_v<Value, int>)
      mix (value);
    return *this;
  }

  void
  write (const char *, int length)
  {
    mix (length);
  }
} cout;

} // namespace

#include "cppscan.inc"

void
process (const char *text, size_t size)
{
  cin.rest = { text, size };
  have = 0;
  scan ();
  mix (line);
  mix (col);
}
