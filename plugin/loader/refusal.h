// What becomes of a compilation that the plugin cannot serve.  This runs in any
// GCC, so it uses only what has kept its form in all supported versions.

#ifndef SWITCHLOWER_LOADER_REFUSAL_H
#define SWITCHLOWER_LOADER_REFUSAL_H

#include <algorithm>
#include <cstdio>
#include <cstring>

// NOLINTNEXTLINE(readability-redundant-declaration): the loader has no other.
void error (const char *format, ...);

namespace switchlower
{

// Gives REASON as an error, as a note under `optional', or not at all under
// `off'.  PLUGIN is GCC's plugin_name_args.  Returns the status for
// plugin_init.
template <typename Plugin>
int
refuse (const Plugin &plugin, const char *reason)
{
  const auto has = [&] (const char *option) {
    return std::any_of (plugin.argv, plugin.argv + plugin.argc,
                        [&] (const auto &argument) {
                          return std::strcmp (argument.key, option) == 0
                                 && argument.value == nullptr;
                        });
  };
  if (has ("off"))
    return 0;
  if (!has ("optional"))
    {
      error ("%s", reason);
      return 1;
    }
  // GCC's own function for notes differs between versions.
  fprintf (stderr, "note: compiling without the plugin: %s\n", reason);
  return 0;
}

} // namespace switchlower

#endif
