#include "gcc/support/sites.h"

namespace switchlower
{
namespace
{

bool
is_known (location_t location)
{
  return LOCATION_LOCUS (location) > BUILTINS_LOCATION;
}

// What GCC has made itself may have no location.  The code before it is the
// next best thing.
const gimple *
located (const gimple *stmt)
{
  if (!is_known (gimple_location (stmt)))
    for (auto i = gsi_last_nondebug_bb (gimple_bb (stmt)); !gsi_end_p (i);
         gsi_prev_nondebug (&i))
      if (is_known (gimple_location (gsi_stmt (i))))
        return gsi_stmt (i);
  return stmt;
}

} // namespace

source_site::source_site (const gimple *stmt)
    : stmt (stmt), location (gimple_location (located (stmt))),
      function (DECL_ORIGIN (current_function_decl))
{
  // A call from a library's header stands for the user's call of the library.
  for (tree scope : inlined_scopes (located (stmt)))
    if (is_gimple_call (stmt) && in_system_header_at (location))
      location = BLOCK_SOURCE_LOCATION (scope);
    else
      {
        function = function_of (scope);
        break;
      }
  if (!is_known (location))
    location = DECL_SOURCE_LOCATION (function);
}

std::uint32_t
source_site::id () const
{
  const expanded_location at = expand_location (location);
  const std::string place = std::to_string (at.line) + ":"
                            + std::to_string (at.column) + ":"
                            + (at.file != nullptr ? lbasename (at.file) : "");
  return crc32_string (0, place.c_str ());
}

source_site
first_site_of (const std::vector<gimple *> &tests)
{
  std::map<tree, std::size_t> tests_within;
  for (const gimple *test : tests)
    for (tree scope : inlined_scopes (test))
      ++tests_within[scope];

  const auto position = [] (const source_site &site) {
    const expanded_location at = expand_location (site.location);
    return std::tuple (at.line == 0, at.line, at.column);
  };
  std::optional<source_site> first;
  for (const gimple *test : tests)
    {
      source_site site (test);
      const std::vector<tree> scopes = inlined_scopes (test);
      for (std::size_t i = 0; i < scopes.size (); ++i)
        if (tests_within[scopes[i]] < tests.size ()
            || in_system_header_at (site.location))
          {
            site.location = BLOCK_SOURCE_LOCATION (scopes[i]);
            site.function = i + 1 < scopes.size ()
                                ? function_of (scopes[i + 1])
                                : DECL_ORIGIN (current_function_decl);
          }
      if (!first || position (site) < position (*first))
        first = site;
    }
  first->stmt = tests.front ();
  first->parts.assign (tests.begin (), tests.end ());
  return *first;
}

std::vector<tree>
inlined_scopes (const gimple *stmt)
{
  std::vector<tree> scopes;
  for (tree scope = gimple_block (stmt);
       scope != NULL_TREE && TREE_CODE (scope) == BLOCK;
       scope = BLOCK_SUPERCONTEXT (scope))
    if (inlined_function_outer_scope_p (scope))
      scopes.push_back (scope);
  return scopes;
}

tree
function_of (tree scope)
{
  tree origin = block_ultimate_origin (scope);
  return origin != NULL_TREE && TREE_CODE (origin) == FUNCTION_DECL
             ? origin
             : DECL_ORIGIN (current_function_decl);
}

} // namespace switchlower
