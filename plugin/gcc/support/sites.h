// Names a site: a place in the source that a client may rewrite.

#ifndef SWITCHLOWER_GCC_SUPPORT_SITES_H
#define SWITCHLOWER_GCC_SUPPORT_SITES_H

#include "gcc/gcc_api.h"

namespace switchlower
{

struct source_site
{
  // The site that STMT, in the current function, stands for.
  explicit source_site (const gimple *stmt);

  // It depends on the file's own name, the line and the column alone, so it is
  // the same for every copy, in every unit and in any order of building.
  std::uint32_t id () const;

  const gimple *stmt;
  // Where the user wrote it.  A client that knows better sets these two.
  location_t location;
  tree function;
  // The tests that it joins, if it is made of several.
  std::vector<const gimple *> parts;
};

// The site that TESTS make up together, of which the front one stands for it.
// It is at the first of them in the function that holds them all, whatever
// helpers they came from and however threading has ordered them.
source_site first_site_of (const std::vector<gimple *> &tests);

// The bodies that STMT was inlined with, from the inside out.
std::vector<tree> inlined_scopes (const gimple *stmt);
// The function whose body is SCOPE, which is one of those.
tree function_of (tree scope);

} // namespace switchlower

#endif
