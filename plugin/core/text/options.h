// The plugin's options: one table both parses and documents them.

#ifndef SWITCHLOWER_CORE_TEXT_OPTIONS_H
#define SWITCHLOWER_CORE_TEXT_OPTIONS_H

#include "core/ir/settings.h"

namespace switchlower
{

enum class option_scope
{
  command_line,
  function
};

// Applies "KEY" or "KEY=VALUE" to OPTIONS, or says what is wrong with it.  The
// last word on a lowering holds.
std::optional<std::string>
apply_option (settings &options, std::string_view option, option_scope scope);

std::string options_help ();

} // namespace switchlower

#endif
