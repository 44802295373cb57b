#include "gcc/support/options.h"

#include "gcc/support/sites.h"

namespace switchlower
{
namespace
{

constexpr const char *attribute_name = "switchlower";

user_options from_arguments;

std::optional<std::string>
apply_attribute (user_options &options, tree arguments)
{
  for (; arguments != NULL_TREE; arguments = TREE_CHAIN (arguments))
    {
      tree text = tree_strip_any_location_wrapper (TREE_VALUE (arguments));
      if (TREE_CODE (text) != STRING_CST)
        return "an argument is not a string";
      if (auto complaint = apply_option (options, TREE_STRING_POINTER (text),
                                         option_scope::function))
        return complaint;
    }
  return {};
}

tree
check_attribute (tree *node, tree name, tree arguments, int, bool *drop)
{
  user_options scratch;
  const std::optional<std::string> complaint
      = TREE_CODE (*node) == FUNCTION_DECL
            ? apply_attribute (scratch, arguments)
            : "it applies only to functions";
  if (complaint)
    {
      error ("%qE attribute: %s", name, complaint->c_str ());
      *drop = true;
    }
  return NULL_TREE;
}

void
register_our_attribute (void *, void *)
{
  static const attribute_spec spec{
    attribute_name, 1, -1, true, false, false, false, check_attribute, nullptr
  };
  register_attribute (&spec);
}

// GCC lists the latest attribute first.
void
apply_attributes (user_options &options, tree list)
{
  if (tree found = lookup_attribute (attribute_name, list))
    {
      apply_attributes (options, TREE_CHAIN (found));
      apply_attribute (options, TREE_VALUE (found));
    }
}

void
apply_inlined_attributes (user_options &options, tree block)
{
  std::vector<tree> inlined;
  for (; block != NULL_TREE && TREE_CODE (block) == BLOCK;
       block = BLOCK_SUPERCONTEXT (block))
    if (tree origin = block_ultimate_origin (block))
      if (TREE_CODE (origin) == FUNCTION_DECL)
        inlined.push_back (origin);
  for (auto decl = inlined.rbegin (); decl != inlined.rend (); ++decl)
    apply_attributes (options, DECL_ATTRIBUTES (*decl));
}

} // namespace

bool
read_options (const plugin_name_args &plugin)
{
  bool valid = true;
  for (int i = 0; i < plugin.argc; ++i)
    {
      std::string option = plugin.argv[i].key;
      if (plugin.argv[i].value != nullptr)
        option.append ("=").append (plugin.argv[i].value);
      if (const auto complaint
          = apply_option (from_arguments, option, option_scope::command_line))
        {
          error ("%s: %s", plugin.base_name, complaint->c_str ());
          valid = false;
        }
    }
  // Standard output may be carrying the assembly.
  if (from_arguments.version)
    fnotice (stderr, "switchlower %s\n", SWITCHLOWER_VERSION);
  if (from_arguments.help)
    fnotice (stderr, "%s", options_help ().c_str ());
  register_callback (plugin.base_name, PLUGIN_ATTRIBUTES,
                     register_our_attribute, nullptr);
  return valid;
}

const user_options &
command_line_options ()
{
  return from_arguments;
}

void
turn_off (tree function_decl)
{
  constexpr std::string_view word = "off";
  tree text = build_string (word.size (), word.data ());
  DECL_ATTRIBUTES (function_decl) = tree_cons (
      get_identifier (attribute_name), build_tree_list (NULL_TREE, text),
      DECL_ATTRIBUTES (function_decl));
}

user_options
settings_for (tree function_decl)
{
  user_options options = from_arguments;
  apply_attributes (options, DECL_ATTRIBUTES (function_decl));
  return options;
}

user_options
settings_for (const gimple *stmt)
{
  user_options options = settings_for (current_function_decl);
  apply_inlined_attributes (options, gimple_block (stmt));
  return options;
}

bool
have_same_attributes (const gimple *a, const gimple *b)
{
  const auto attributed = [] (const gimple *stmt) {
    std::set<tree> functions;
    for (tree scope : inlined_scopes (stmt))
      if (lookup_attribute (attribute_name,
                            DECL_ATTRIBUTES (function_of (scope)))
          != NULL_TREE)
        functions.insert (function_of (scope));
    return functions;
  };
  return attributed (a) == attributed (b);
}

} // namespace switchlower
