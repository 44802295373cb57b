// Refuses every compiler but the one that the plugin was built for.

#ifndef SWITCHLOWER_GCC_HOST_COMPILER_CHECK_H
#define SWITCHLOWER_GCC_HOST_COMPILER_CHECK_H

#include <optional>
#include <string>

struct plugin_gcc_version;

namespace switchlower
{

// A complaint that names both compilers, if RUNNING is another one.  Call
// this before anything else of GCC's: in another version, any of it may be
// missing or laid out differently.
std::optional<std::string>
compiler_mismatch (const plugin_gcc_version &running);

} // namespace switchlower

#endif
