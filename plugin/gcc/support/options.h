// What the user asks of the plugin: its arguments, and the attributes of the
// functions around a statement.

#ifndef SWITCHLOWER_GCC_SUPPORT_OPTIONS_H
#define SWITCHLOWER_GCC_SUPPORT_OPTIONS_H

#include "core/text/options.h"

#include "gcc/gcc_api.h"

namespace switchlower
{

// Reads the arguments, answers help and version, and registers the attribute.
// Reports what is wrong and returns false if anything is.
bool read_options (const plugin_name_args &plugin);

const user_options &command_line_options ();

// Gives FUNCTION_DECL the attribute that turns the plugin off.
void turn_off (tree function_decl);

// What the user asked for FUNCTION_DECL, before GCC's flags.
user_options settings_for (tree function_decl);
// The same for STMT, which may have been inlined from another function.
user_options settings_for (const gimple *stmt);
// Whether A and B were inlined with the same attributes of ours, or with none.
bool have_same_attributes (const gimple *a, const gimple *b);

} // namespace switchlower

#endif
