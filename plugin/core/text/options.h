// The plugin's options: one table both parses and documents them.

#ifndef SWITCHLOWER_CORE_TEXT_OPTIONS_H
#define SWITCHLOWER_CORE_TEXT_OPTIONS_H

#include "core/ir/settings.h"

#include <cstdint>
#include <vector>

namespace switchlower
{

// The sites with ids from FIRST to LAST.
struct site_range
{
  std::uint32_t first;
  std::uint32_t last;
};

// The planner's settings, and what says whether it is asked at all.
struct user_options : settings
{
  bool off = false;
  // Empty for all sites.
  std::vector<site_range> only;
  std::vector<site_range> except;
  // Empty for no report.
  std::string report_folder;

  // The option that turns off the site with this ID, or null.
  const char *turns_off (std::uint32_t id) const;
};

enum class option_scope
{
  command_line,
  function
};

// Applies "KEY" or "KEY=VALUE" to OPTIONS, or says what is wrong with it.  The
// last word on a lowering holds.
std::optional<std::string> apply_option (user_options &options,
                                         std::string_view option,
                                         option_scope scope);

std::string options_help ();

} // namespace switchlower

#endif
