// The one answer to "what may the code for this site use?".  Code that is built
// with the plugin needs nothing that GCC's own would not, and every flag and
// attribute keeps its meaning.

#ifndef SWITCHLOWER_GCC_ANALYSIS_PERMISSIONS_H
#define SWITCHLOWER_GCC_ANALYSIS_PERMISSIONS_H

#include "core/text/explain.h"

#include "gcc/support/sites.h"

namespace switchlower
{

// What a lowering may need besides plain arithmetic and branches.
enum class resource
{
  data_tables,
  // Tests other than those that GCC itself would make.
  new_branches,
  // A jump table where GCC itself might not make one.
  new_jump_tables,
  selects,
  hidden_values,
  unclamped_loads,
  wide_reads
};

using resource_set = enum_set<resource, 7>;

// A flag, an attribute or an option, and what it takes away.
struct limit
{
  std::string cause;
  lowering_set disables;
  resource_set forbids{};
};

class permissions
{
public:
  // For STMT in the current function, or for all of that if it is null, and for
  // a client that makes the lowerings in OWN.  Forcing any other has no effect.
  permissions (const gimple *stmt, lowering_set own, bool for_size);
  // For a client that knows better than a statement where its site is.
  permissions (const source_site &site, lowering_set own, bool for_size);

  const settings &
  in_force () const
  {
    return m_in_force;
  }

  // The first limit that takes this away, or null.
  const limit *against (lowering wanted) const;
  const limit *against (resource wanted) const;

  // The settings without each limit in turn.
  std::vector<restraint> restraints () const;

private:
  permissions (const gimple *stmt, const std::string &off, lowering_set own,
               bool for_size);
  settings without (const limit *lifted) const;

  settings m_unlimited;
  std::vector<limit> m_limits;
  settings m_in_force;
};

// The option that leaves SITE to GCC, as "the option off", or nothing.  Such a
// site is allowed no lowering, so only code that needs none has to ask.
std::string turned_off_by (const source_site &site);
bool is_turned_off (const gimple *stmt);

// A pass that marks FN with the flags that the link step would not know of.
bool has_limits_for_link (function *fn);
void keep_limits_for_link (function *fn);

// For a switch that starts at STMT, which is optimised as its block is.
permissions permissions_for (const gimple *stmt);

// Whether GCC's own conversion of STMT into a table would use what the user has
// ruled out, or get in ahead of a lowering that the user forces.
bool conversion_would_interfere (const gswitch *stmt);

// Whether code from the current function may yet be inlined into a function
// that allows less.
bool may_meet_stricter_limits ();

} // namespace switchlower

#endif
