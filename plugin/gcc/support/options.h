// What the user asks of the plugin: its arguments, and the attributes of the
// functions around a statement.

#ifndef SWITCHLOWER_GCC_SUPPORT_OPTIONS_H
#define SWITCHLOWER_GCC_SUPPORT_OPTIONS_H

#include "core/ir/settings.h"

#include "gcc/gcc_api.h"

namespace switchlower
{

// Reads the arguments, answers help and version, and registers the attribute.
// Reports what is wrong and returns false if anything is.
bool read_options (const plugin_name_args &plugin);

// What the user asked for FUNCTION_DECL, before GCC's flags.
settings settings_for (tree function_decl);
// The same for STMT, which may have been inlined from another function.
settings settings_for (const gimple *stmt);

} // namespace switchlower

#endif
