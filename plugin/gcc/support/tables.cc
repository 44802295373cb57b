#include "gcc/support/tables.h"

#include "gcc/support/placement.h"
#include "gcc/target/target.h"

namespace switchlower
{
namespace
{

struct made_table
{
  tree decl;
  // The COMDAT group that it went into, if any.
  tree group;
  // The section that the user named for it, if any.
  std::string section;
  // As they were asked for.
  std::vector<tree> entries;
};

std::unordered_multimap<hashval_t, made_table> made;
// Keeps the tables and their entries from the garbage collector.
tree kept;

bool
can_share (const made_table &old, tree element_type,
           const std::vector<tree> &entries)
{
  varpool_node *node = varpool_node::get (old.decl);
  if (node == nullptr || !node->definition
      || TREE_TYPE (TREE_TYPE (old.decl)) != element_type
      || old.section != table_section ())
    return false;
  // A group's members go together, so it can use outside tables but lend none.
  if (old.group != NULL_TREE
      && old.group != DECL_COMDAT_GROUP (current_function_decl))
    return false;
  return std::equal (entries.begin (), entries.end (), old.entries.begin (),
                     old.entries.end (), [] (tree a, tree b) {
                       return a == b || operand_equal_p (a, b, 0);
                     });
}

tree
declare (tree element_type, std::size_t count)
{
  tree type = build_array_type_nelts (element_type, count);
  // The user's limit on objects is not about this one.
  const auto size_limit
      = std::exchange (warn_larger_than_size, HOST_WIDE_INT_MAX);
  tree decl = build_decl (BUILTINS_LOCATION, VAR_DECL, NULL_TREE, type);
  warn_larger_than_size = size_limit;
  // Numbered by us, so that the name does not depend on debug information.  At
  // link time the unit may already hold tables from its first compilation.
  const std::string name
      = (in_lto_p ? "switchlower.linked." : "switchlower.table.")
        + std::to_string (made.size ());
  DECL_NAME (decl) = get_identifier (name.c_str ());
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  TREE_STATIC (decl) = TREE_READONLY (decl) = TREE_CONSTANT (decl) = 1;
  DECL_ARTIFICIAL (decl) = DECL_IGNORED_P (decl) = 1;
  // Or the target pads arrays out for vector loads that never come.
  DECL_USER_ALIGN (decl) = 1;
  if (offloading_function_p (current_function_decl))
    DECL_ATTRIBUTES (decl) = tree_cons (get_identifier ("omp declare target"),
                                        NULL_TREE, NULL_TREE);
  return decl;
}

void
define_beside_function (tree decl)
{
  tree group = DECL_COMDAT_GROUP (current_function_decl);
  varpool_node *node = varpool_node::get_create (decl);
  node->set_comdat_group (group);
  // ASan would list the table from outside its group, and pad it, unless it has
  // a section that looks like the user's.
  const bool is_listed = (flag_sanitize & SANITIZE_ADDRESS) != 0;
  if (table_section ().empty ())
    resolve_unique_section (decl, 0, flag_function_sections != 0 || is_listed);
  else
    place_table (decl);
  if (is_listed)
    node->implicit_section = false;
  // The symbol table cannot list data in a function's group, so such a table is
  // written out at once and the group forgotten.
  node->no_reorder = group != NULL_TREE;
  varpool_node::finalize_decl (decl);
  node->set_comdat_group (NULL_TREE);
}

tree
shared_table (tree element_type, const std::vector<tree> &entries,
              const std::function<tree (tree decl, tree entry)> &stored)
{
  inchash::hash hash;
  for (tree entry : entries)
    inchash::add_expr (entry, hash);
  const auto [first, end] = made.equal_range (hash.end ());
  for (auto i = first; i != end; ++i)
    if (can_share (i->second, element_type, entries))
      return i->second.decl;

  tree decl = declare (element_type, entries.size ());
  tree asked = make_tree_vec (static_cast<int> (entries.size ()));
  for (int i = 0; i < TREE_VEC_LENGTH (asked); ++i)
    TREE_VEC_ELT (asked, i) = entries[i];
  vec<constructor_elt, va_gc> *elements = nullptr;
  vec_alloc (elements, entries.size ());
  for (tree entry : entries)
    elements->quick_push (
        { size_int (elements->length ()), stored (decl, entry) });
  tree initial = build_constructor (TREE_TYPE (decl), elements);
  TREE_CONSTANT (initial) = TREE_STATIC (initial) = 1;
  DECL_INITIAL (decl) = initial;
  define_beside_function (decl);

  kept = tree_cons (decl, asked, kept);
  made.emplace (hash.end (),
                made_table{ decl, DECL_COMDAT_GROUP (current_function_decl),
                            table_section (), entries });
  return decl;
}

bool
is_defined_here (tree decl)
{
  if (DECL_WEAK (decl) && !DECL_COMDAT (decl))
    return false;
  // An outside symbol may count as local only by a copy relocation.
  const bool in_this_module
      = !DECL_EXTERNAL (decl) || DECL_VISIBILITY (decl) == VISIBILITY_HIDDEN;
  return in_this_module && targetm.binds_local_p (decl)
         && lookup_attribute ("ifunc", DECL_ATTRIBUTES (decl)) == NULL_TREE;
}

// Whether code that is not position-independent names DECL itself, rather than
// load its address from the GOT.
bool
is_taken_directly (tree decl)
{
  for (const char *name : { "noplt", "nodirect_extern_access", "ifunc" })
    if (lookup_attribute (name, DECL_ATTRIBUTES (decl)) != NULL_TREE)
      return false;
  return flag_plt != 0 || VAR_P (decl);
}

} // namespace

void
register_table_roots (const char *plugin_name)
{
  static std::array<ggc_root_tab, 2> roots{
    { { &kept, 1, sizeof (tree), gt_ggc_mx_tree_node, gt_pch_nx_tree_node },
      LAST_GGC_ROOT_TAB }
  };
  register_callback (plugin_name, PLUGIN_REGISTER_GGC_ROOTS, nullptr,
                     roots.data ());
}

tree
constant_table (tree element_type, const std::vector<tree> &entries)
{
  return shared_table (element_type, entries, [&] (tree, tree entry) {
    return fold_convert (element_type, unshare_expr_without_location (entry));
  });
}

tree
address_of_bytes (std::string_view text)
{
  std::vector<tree> bytes;
  for (const unsigned char byte : text)
    bytes.push_back (build_int_cstu (unsigned_char_type_node, byte));
  tree array = constant_table (unsigned_char_type_node, bytes);
  TREE_ADDRESSABLE (array) = 1;
  return build_fold_addr_expr_with_type (array, const_ptr_type_node);
}

tree
offset_table (const std::vector<tree> &addresses)
{
  tree offset_type = build_nonstandard_integer_type (
      current_architecture ().address_offset_bits.value (), 0);
  return shared_table (offset_type, addresses, [&] (tree decl, tree address) {
    if (integer_zerop (address))
      return build_int_cst (offset_type, null_offset);
    TREE_ADDRESSABLE (decl) = 1;
    const auto as_number
        = [] (tree pointer) { return build1 (NOP_EXPR, ssizetype, pointer); };

    tree distance = build2 (MINUS_EXPR, ssizetype, as_number (address),
                            as_number (build_fold_addr_expr (decl)));
    return build1 (NOP_EXPR, offset_type, distance);
  });
}

bool
address_fits_table (tree constant, bool may_hide_values)
{
  const bool is_relative = addresses_are_relative ();
  if (TREE_CODE (constant) == INTEGER_CST)
    return !is_relative || integer_zerop (constant);
  if (TREE_CODE (constant) != ADDR_EXPR || !is_gimple_ip_invariant (constant)
      || (is_relative
          && !(may_hide_values && current_architecture ().address_offset_bits)))
    return false;
  poly_int64 offset = 0;
  tree base
      = get_addr_base_and_unit_offset (TREE_OPERAND (constant, 0), &offset);
  constexpr HOST_WIDE_INT farthest = 1 << 24;
  if (base == NULL_TREE || !known_in_range_p (offset, 0, farthest))
    return false;
  if (TREE_CODE (base) == STRING_CST)
    return true;
  if (!VAR_OR_FUNCTION_DECL_P (base)
      || (VAR_P (base) && DECL_THREAD_LOCAL_P (base)))
    return false;
  // The symbol table would not know that the table is in the same group.
  if (symtab_node *symbol = symtab_node::get (base);
      symbol != nullptr && symbol->comdat_local_p ())
    return false;
  // Until the whole program is in view, a symbol's binding may yet change.
  return (!is_relative && is_taken_directly (base))
         || (symtab->state == EXPANSION && is_defined_here (base));
}

} // namespace switchlower
