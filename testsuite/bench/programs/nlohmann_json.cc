// Parses and prints JSON documents with JSON for Modern C++.

#include "harness.h"

#include "nlohmann/json.hpp"
#include <cstring>

void
process (const char *text, size_t size)
{
  for (const char *end = text + size; text < end; text += strlen (text) + 1)
    {
      const std::string printed = nlohmann::json::parse (text).dump ();
      mix_bytes (printed.data (), printed.size ());
    }
}
