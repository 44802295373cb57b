// The loader behind the literal -fplugin=switchlower.so.
//
// GCC hands a name with a dot straight to dlopen, which searches the system's
// library folders and not the compiler's own.  This library sits in one of the
// former and passes control to the build in the latter, so that one option
// serves every compiler on the machine.  As it runs in any GCC, it includes no
// GCC header and uses only what has kept its form in all supported versions.

#include <cstdio>
#include <cstdlib>
#include <memory>

#include <dlfcn.h>
#include <unistd.h>

struct plugin_name_args;
struct plugin_gcc_version;

void error (const char *format, ...);

extern "C"
{
  const char *default_plugin_dir_name ();
  int plugin_init (plugin_name_args *plugin, plugin_gcc_version *version);
  int plugin_is_GPL_compatible;
}

int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *version)
{
  char *path = nullptr;
  if (asprintf (&path, "%s/switchlower.so", default_plugin_dir_name ()) < 0)
    return 1;
  const std::unique_ptr<char, decltype (&std::free)> owner (path, std::free);

  // A GCC with no plugin folder names one below the current folder, where anyone
  // may have left a library.
  if (path[0] != '/')
    {
      error ("switchlower cannot be loaded by name, as this compiler has no "
             "plugin folder; give the full path, as in "
             "%<-fplugin=/path/to/switchlower.so%>");
      return 1;
    }
  if (access (path, F_OK) != 0)
    {
      const char *driver = std::getenv ("COLLECT_GCC");
      error ("switchlower is not installed for this compiler, as there is no "
             "%qs; in its source folder, run "
             "%<./configure --with-gcc=%s && make && make install%>",
             path, driver != nullptr ? driver : "COMPILER");
      return 1;
    }

  void *library = dlopen (path, RTLD_NOW);
  void *entry = library != nullptr ? dlsym (library, "plugin_init") : nullptr;
  if (entry == nullptr)
    {
      error ("cannot load switchlower: %s", dlerror ());
      return 1;
    }
  return reinterpret_cast<decltype (&plugin_init)> (entry) (plugin, version);
}
