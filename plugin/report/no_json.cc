// Stands in for json.cc where the JSON library is missing.

#include "report/record.h"

#include <cstdlib>

namespace switchlower
{

const bool has_json = false;

std::string
json_line (const site_record &)
{
  std::abort ();
}

} // namespace switchlower
