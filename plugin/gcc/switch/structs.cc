#include "core/cost/tuning.h"

#include "gcc/switch/structs.h"

#include "gcc/analysis/permissions.h"
#include "gcc/support/keys.h"

namespace switchlower
{
namespace
{

// Constant bytes in one object, and the statements that store them.
struct stretch
{
  // A pointer or a variable.
  tree object;
  HOST_WIDE_INT offset;
  // In bits.
  unsigned alignment;
  std::vector<unsigned char> bytes;
  std::vector<gimple *> stores;

  HOST_WIDE_INT
  end () const
  {
    return offset + static_cast<HOST_WIDE_INT> (bytes.size ());
  }
};

std::size_t
word_bytes ()
{
  return UNITS_PER_WORD;
}

// The SIZE bytes of CONSTANT, or none.
std::vector<unsigned char>
bytes_of (tree constant, int size)
{
  tree type = TREE_TYPE (constant);
  std::vector<unsigned char> bytes (size);
  bool is_known = false;
  if (TREE_CODE (constant) == CONSTRUCTOR)
    is_known = CONSTRUCTOR_NELTS (constant) == 0;
  else if (CONSTANT_CLASS_P (constant) && !VECTOR_BOOLEAN_TYPE_P (type)
           && !is_bit_precise (type))
    is_known = native_encode_expr (constant, bytes.data (), size) == size;
  return is_known ? bytes : std::vector<unsigned char> ();
}

std::optional<stretch>
as_constant_store (gimple *stmt)
{
  if (!gimple_assign_single_p (stmt) || !gimple_store_p (stmt)
      || gimple_clobber_p (stmt) || gimple_has_volatile_ops (stmt)
      || stmt->nontemporal_move != 0)
    return {};
  tree place = gimple_assign_lhs (stmt);
  HOST_WIDE_INT first_bit = 0;
  HOST_WIDE_INT bits = 0;
  bool is_reversed = false;
  tree object
      = get_ref_base_and_extent_hwi (place, &first_bit, &bits, &is_reversed);
  if (object == NULL_TREE || is_reversed || first_bit % BITS_PER_UNIT != 0
      || bits != int_size_in_bytes (TREE_TYPE (place)) * BITS_PER_UNIT
      || !IN_RANGE (bits, 1, BITS_PER_WORD)
      || contains_bitfld_component_ref_p (place)
      || !ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (object))))
    return {};
  HOST_WIDE_INT offset = first_bit / BITS_PER_UNIT;
  if (TREE_CODE (object) == MEM_REF
      && TREE_CODE (TREE_OPERAND (object, 0)) == SSA_NAME)
    {
      offset += mem_ref_offset (object).force_shwi ().to_constant ();
      object = TREE_OPERAND (object, 0);
    }
  else if (!DECL_P (object) || (VAR_P (object) && DECL_HARD_REGISTER (object)))
    return {};
  std::vector<unsigned char> bytes = bytes_of (
      gimple_assign_rhs1 (stmt), static_cast<int> (bits / BITS_PER_UNIT));
  if (bytes.empty ())
    return {};
  return stretch{
    object, offset, get_object_alignment (place), std::move (bytes), { stmt }
  };
}

tree
type_of (const stretch &word)
{
  return integer_type (word.bytes.size () * BITS_PER_UNIT);
}

bool
is_one_store (const stretch &word)
{
  const std::size_t bits = word.bytes.size () * BITS_PER_UNIT;
  return pow2p_hwi (bits)
         && (word.alignment >= bits
             || !targetm.slow_unaligned_access (TYPE_MODE (type_of (word)),
                                                word.alignment));
}

// Adds to WORDS the longest stores that can be made of RUN, whose stores follow
// one another, do not overlap, and so may come in any order.
void
add_words (std::vector<stretch> run, std::vector<stretch> &words)
{
  std::sort (run.begin (), run.end (), [] (const stretch &a, const stretch &b) {
    return a.offset < b.offset;
  });
  for (auto next = run.begin (); next != run.end ();)
    {
      std::optional<stretch> longest;
      stretch grown = *next;
      for (auto beyond = next + 1; grown.bytes.size () <= word_bytes ();
           ++beyond)
        {
          if (is_one_store (grown))
            longest = grown;
          if (beyond == run.end () || beyond->offset != grown.end ())
            break;
          grown.bytes.insert (grown.bytes.end (), beyond->bytes.begin (),
                              beyond->bytes.end ());
          grown.stores.push_back (beyond->stores.front ());
        }
      next += longest ? static_cast<std::ptrdiff_t> (longest->stores.size ())
                      : 1;
      if (longest)
        words.push_back (std::move (*longest));
    }
}

std::vector<stretch>
words_of (basic_block arm)
{
  // Effort: each store is compared with those before it.
  constexpr std::size_t longest_run = 32;
  std::vector<stretch> words;
  std::vector<stretch> run;
  for (auto i = gsi_start_nondebug_bb (arm); !gsi_end_p (i);
       gsi_next_nondebug (&i))
    {
      std::optional<stretch> store = as_constant_store (gsi_stmt (i));
      const auto may_alias = [&] (const stretch &earlier) {
        return earlier.object != store->object
               || (earlier.offset < store->end ()
                   && store->offset < earlier.end ());
      };
      if (!store || run.size () == longest_run
          || std::any_of (run.begin (), run.end (), may_alias))
        add_words (std::exchange (run, {}), words);
      if (store)
        run.push_back (std::move (*store));
    }
  add_words (std::move (run), words);
  return words;
}

bool
are_in_same_places (const std::vector<stretch> &ours,
                    const std::vector<stretch> &theirs)
{
  return std::equal (ours.begin (), ours.end (), theirs.begin (), theirs.end (),
                     [] (const stretch &a, const stretch &b) {
                       return a.object == b.object && a.offset == b.offset
                              && a.end () == b.end ();
                     });
}

bool
joins_any (const std::vector<stretch> &words)
{
  return std::any_of (words.begin (), words.end (), [] (const stretch &word) {
    return word.stores.size () > 1;
  });
}

// It takes the place of the store of its first bytes, and may alias anything.
void
store_whole (const stretch &word)
{
  tree type = type_of (word);
  tree place = build2 (
      MEM_REF,
      build_aligned_type (type, std::min (word.alignment, TYPE_ALIGN (type))),
      DECL_P (word.object) ? build_fold_addr_expr (word.object) : word.object,
      build_int_cst (build_pointer_type_for_mode (type, ptr_mode, true),
                     word.offset));
  gimple *first = word.stores.front ();
  gimple_stmt_iterator at = gsi_for_stmt (first);
  gimple_assign_set_lhs (first, place);
  gimple_assign_set_rhs_from_tree (
      &at, native_interpret_expr (type, word.bytes.data (),
                                  static_cast<int> (word.bytes.size ())));
  suppress_warning (place);
  update_stmt (gsi_stmt (at));
  std::for_each (word.stores.begin () + 1, word.stores.end (),
                 [] (gimple *part) {
                   gimple_stmt_iterator old = gsi_for_stmt (part);
                   unlink_stmt_vdef (part);
                   gsi_remove (&old, true);
                   release_defs (part);
                 });
}

bool
may_join (const gswitch *stmt)
{
  const settings options = permissions_for (stmt).in_force ();
  return options.allows (lowering::structs) && options.allows (lowering::lookup)
         && options.allows (lowering::merge)
         && !cfun->can_throw_non_call_exceptions;
}

} // namespace

void
join_struct_stores (gswitch *stmt)
{
  std::vector<std::vector<stretch>> arms;
  for (edge entry : gimple_bb (stmt)->succs)
    if (single_pred_p (entry->dest))
      if (std::vector<stretch> words = words_of (entry->dest); !words.empty ())
        arms.push_back (std::move (words));
  if (arms.size () < tuning::fewest_like_arms)
    return;
  // Arms that store in other places may be alike as they are, but not once some
  // are joined.  Only one, such as the default, may differ.
  const std::vector<stretch> model
      = are_in_same_places (arms[0], arms[1]) ? arms[0] : arms[2];
  const std::size_t all = arms.size ();
  arms.erase (std::remove_if (arms.begin (), arms.end (),
                              [&] (const auto &words) {
                                return !are_in_same_places (words, model);
                              }),
              arms.end ());
  if (arms.size () + 1 < all || arms.size () < tuning::fewest_like_arms
      || std::none_of (arms.begin (), arms.end (), joins_any)
      || !may_join (stmt))
    return;
  for (const std::vector<stretch> &words : arms)
    std::for_each (words.begin (), words.end (), store_whole);
}

// The source's own accesses that alias anything go by a pointer to char.
bool
is_joined_store (const gimple *stmt)
{
  tree place = stmt != nullptr ? gimple_get_lhs (stmt) : NULL_TREE;
  if (place == NULL_TREE || TREE_CODE (place) != MEM_REF)
    return false;
  tree pointer = TREE_TYPE (TREE_OPERAND (place, 1));
  return TYPE_REF_CAN_ALIAS_ALL (pointer)
         && TYPE_MODE (TREE_TYPE (pointer)) != QImode
         && TREE_TYPE (pointer) == TYPE_MAIN_VARIANT (TREE_TYPE (place));
}

} // namespace switchlower
