// The loader behind the literal -fplugin=switchlower.so.
//
// GCC hands a name with a dot straight to dlopen, which searches the system's
// library folders and not the compiler's own.  This library sits in one of the
// former and passes control to the build in the latter, so that one option
// serves every compiler on the machine.  As it runs in any GCC, it includes no
// GCC header and uses only what has kept its form in all supported versions.

#include "loader/refusal.h"

#include <array>
#include <climits>
#include <cstdlib>

#include <dlfcn.h>
#include <unistd.h>

struct plugin_argument
{
  char *key;
  char *value;
};

// Its first members.
struct plugin_name_args
{
  char *base_name;
  const char *full_name;
  int argc;
  plugin_argument *argv;
};

struct plugin_gcc_version;

extern "C"
{
  const char *default_plugin_dir_name ();
  int plugin_init (plugin_name_args *plugin, plugin_gcc_version *version);
  int plugin_is_GPL_compatible;
}

namespace
{

// A std::string would make every compilation load a copy of the C++ library.
template <typename... Values>
auto
formatted (const char *format, Values... values)
{
  std::array<char, std::size_t{ 3 } * PATH_MAX> text;
  if (std::snprintf (text.data (), text.size (), format, values...) < 0)
    text[0] = '\0';
  return text;
}

} // namespace

int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *version)
{
  using switchlower::refuse;
  const auto path = formatted ("%s/switchlower.so", default_plugin_dir_name ());

  // A GCC with no plugin folder names one below the current folder, where
  // anyone may have left a library.
  if (path[0] != '/')
    return refuse (
        *plugin,
        "switchlower cannot be loaded by name, as this compiler has no "
        "plugin folder; give the full path, as in "
        "'-fplugin=/path/to/switchlower.so'");
  if (access (path.data (), F_OK) != 0)
    {
      const char *driver = std::getenv ("COLLECT_GCC");
      const auto reason = formatted (
          "switchlower is not installed for this compiler, as there is no "
          "'%s'; in its source folder, run "
          "'./configure --with-gcc=%s && make && make install'",
          path.data (), driver != nullptr ? driver : "COMPILER");
      return refuse (*plugin, reason.data ());
    }

  void *library = dlopen (path.data (), RTLD_NOW);
  void *entry = library != nullptr ? dlsym (library, "plugin_init") : nullptr;
  if (entry == nullptr)
    return refuse (
        *plugin, formatted ("cannot load switchlower: %s", dlerror ()).data ());
  return reinterpret_cast<decltype (&plugin_init)> (entry) (plugin, version);
}
