// Refuses every compiler but the one that the plugin was built for.
//
// Compilers of one version differ in how they were configured, so that is
// compared too.  Paths are left out, unlike in plugin_default_version_check:
// conda-forge rewrites them in the headers, but not in the compiler.

#include "gcc/host/compiler_check.h"

#include "gcc/gcc_api.h"

// Apart from gcc_api.h, since it defines variables.
#include <plugin-version.h>

namespace switchlower
{
namespace
{

using option_list = std::vector<std::string_view>;

// The compiler's configure options, without their dashes, that hold no path.
option_list
portable_options (const plugin_gcc_version &compiler)
{
  constexpr std::string_view separator = " --";
  const std::string_view line = compiler.configuration_arguments;
  option_list options;
  for (size_t start = line.find (separator); start != std::string_view::npos;)
    {
      start += separator.size ();
      const size_t end = line.find (separator, start);
      const std::string_view option = line.substr (start, end - start);
      if (option.find ('/') == std::string_view::npos)
        options.push_back (option);
      start = end;
    }
  return options;
}

// What follows KEY in the option that starts with it, unquoted; or nothing.
std::string
option_value (const option_list &options, std::string_view key)
{
  for (const std::string_view option : options)
    if (option.substr (0, key.size ()) == key)
      {
        std::string value (option.substr (key.size ()));
        value.erase (std::remove (value.begin (), value.end (), '\''),
                     value.end ());
        return value;
      }
  return {};
}

// As in "GCC 12.2.0 20220819 (Debian 12.2.0-14) for x86_64-linux-gnu".
std::string
describe (const plugin_gcc_version &compiler)
{
  const option_list options = portable_options (compiler);
  std::string text = "GCC";
  for (const char *part : { compiler.basever, compiler.datestamp,
                            compiler.devphase, compiler.revision })
    if (*part != '\0')
      text.append (" ").append (part);
  if (const auto package = option_value (options, "with-pkgversion=");
      !package.empty ())
    text += " (" + package + ")";
  if (const auto target = option_value (options, "target="); !target.empty ())
    text += " for " + target;
  return text;
}

} // namespace

std::optional<std::string>
compiler_mismatch (const plugin_gcc_version &running)
{
  const std::string expected = describe (gcc_version);
  std::string found = describe (running);
  if (found == expected)
    {
      if (portable_options (running) == portable_options (gcc_version))
        return {};
      found += ", configured differently";
    }
  return "switchlower was built for " + expected + ", but this compiler is "
         + found + "; build it again with 'configure --with-gcc=COMPILER'";
}

} // namespace switchlower
