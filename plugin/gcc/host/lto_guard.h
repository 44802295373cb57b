// Warns when objects compiled with the plugin and -flto are linked without it,
// and keeps those that were compiled with `off' out of its hands at the link.

#ifndef SWITCHLOWER_GCC_HOST_LTO_GUARD_H
#define SWITCHLOWER_GCC_HOST_LTO_GUARD_H

namespace switchlower
{

void register_lto_guard (const char *plugin_name);

} // namespace switchlower

#endif
