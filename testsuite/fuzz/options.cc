/* libFuzzer's entry to the option parser.  Each line of the input is an option,
   and whatever is accepted must leave the settings usable.  */

#include "core/text/options.h"

#include <cstdlib>
#include <sstream>

extern "C" int
LLVMFuzzerTestOneInput (const char *bytes, std::size_t size)
{
  using namespace switchlower;
  for (const auto scope :
       { option_scope::command_line, option_scope::function })
    {
      user_options options;
      std::istringstream lines (std::string (bytes, size));
      for (std::string option; std::getline (lines, option);)
        if (const auto complaint = apply_option (options, option, scope);
            complaint && complaint->empty ())
          std::abort ();
      if (options.density () < 1
          || (scope == option_scope::function && options.help))
        std::abort ();
    }
  return 0;
}
