#include "gcc/support/builder.h"

#include "gcc/support/keys.h"
#include "gcc/support/marks.h"

namespace switchlower
{
namespace
{

// GCC skips a conversion from an enumeration or a subtype of the same width,
// and a result of such a type would be taken to stay within its range.
tree
result_type (tree operand)
{
  tree type = TREE_TYPE (operand);
  return INTEGRAL_TYPE_P (type) && TREE_CODE (type) != BOOLEAN_TYPE
             ? integer_type (TYPE_PRECISION (type), !TYPE_UNSIGNED (type))
             : type;
}

profile_probability
certainty (basic_block block)
{
  if (!EDGE_SUCC (block, 0)->probability.initialized_p ())
    return profile_probability::uninitialized ();
  return block->count.ipa ().nonzero_p ()
             ? profile_probability::always ()
             : profile_probability::guessed_always ();
}

} // namespace

basic_block
add_block (basic_block after, class loop *within)
{
  basic_block block = create_empty_bb (after);
  add_bb_to_loop (block, within);
  block->count = profile_count::zero ();
  return block;
}

builder::builder (basic_block head, location_t location)
    : m_current (head), m_last (head), m_loop (head->loop_father),
      m_location (location), m_certain (certainty (head))
{
}

basic_block
builder::new_block ()
{
  return m_last = add_block (m_last, m_loop);
}

void
builder::move_to (basic_block block)
{
  flush ();
  m_current = block;
}

void
builder::add (gimple *stmt)
{
  gimple_set_location (stmt, m_location);
  gimple_seq_add_stmt_without_update (&m_pending, stmt);
}

void
builder::flush ()
{
  gimple_stmt_iterator end = gsi_last_bb (m_current);
  gsi_insert_seq_after (&end, std::exchange (m_pending, nullptr), GSI_NEW_STMT);
}

tree
builder::compute (tree expression)
{
  gimple_seq statements = nullptr;
  tree value = force_gimple_operand (unshare_expr (expression), &statements,
                                     true, NULL_TREE);
  gimple_seq_set_location (statements, m_location);
  gimple_seq_add_seq_without_update (&m_pending, statements);
  return value;
}

tree
builder::operate (tree_code code, tree left, tree right)
{
  return gimple_build (&m_pending, m_location, code, result_type (left), left,
                       right);
}

tree
builder::operate (tree_code code, tree left, std::uint64_t right)
{
  return operate (code, left, build_int_cstu (TREE_TYPE (left), right));
}

tree
builder::test (const condition &holds)
{
  return gimple_build (&m_pending, m_location, holds.code,
                       truth_type_for (TREE_TYPE (holds.left)), holds.left,
                       holds.right);
}

tree
builder::select (tree holds, tree if_true, tree if_false)
{
  tree result = make_ssa_name (result_type (if_true));
  add (gimple_build_assign (
      result, VECTOR_TYPE_P (TREE_TYPE (holds)) ? VEC_COND_EXPR : COND_EXPR,
      holds, unshare_expr (if_true), unshare_expr (if_false)));
  return result;
}

tree
builder::convert (tree type, tree value)
{
  return gimple_convert (&m_pending, m_location, type, value);
}

tree
builder::advance (tree pointer, tree bytes)
{
  return operate (POINTER_PLUS_EXPR, unshare_expr (pointer),
                  convert (sizetype, bytes));
}

tree
builder::trailing_zeros (tree number)
{
  gcall *count = gimple_build_call_internal (IFN_CTZ, 1, number);
  // Counting in a long word's own type saves widening the result.
  tree type = result_type (number);
  const bool is_long
      = TYPE_PRECISION (type) > TYPE_PRECISION (integer_type_node);
  gimple_call_set_lhs (count,
                       make_ssa_name (is_long ? type : integer_type_node));
  add (count);
  return convert (type, gimple_call_lhs (count));
}

tree
builder::hide (tree number)
{
  const auto operand = [] (const char *constraint, tree t) {
    vec<tree, va_gc> *list = nullptr;
    const auto length = static_cast<unsigned> (strlen (constraint) + 1);
    vec_safe_push (
        list,
        build_tree_list (
            build_tree_list (NULL_TREE, build_string (length, constraint)), t));
    return list;
  };
  tree result = make_ssa_name (result_type (number));
  gasm *stmt = gimple_build_asm_vec ("", operand ("0", number),
                                     operand ("=r", result), nullptr, nullptr);
  SSA_NAME_DEF_STMT (result) = stmt;
  add (stmt);
  return result;
}

void
builder::pin ()
{
  gasm *stmt = gimple_build_asm_vec ("", nullptr, nullptr, nullptr, nullptr);
  gimple_asm_set_volatile (stmt, true);
  add (stmt);
}

// The proofs keep these reads safe, in ways that GCC's warnings cannot follow.
tree
builder::read (tree reference)
{
  tree result = make_ssa_name (TYPE_MAIN_VARIANT (TREE_TYPE (reference)));
  gassign *stmt = gimple_build_assign (result, reference);
  gimple_set_vuse (stmt, gimple_vop (cfun));
  suppress_warning (stmt);
  suppress_warning (reference);
  add (stmt);
  mark_virtual_operands_for_renaming (cfun);
  return result;
}

tree
builder::load (tree pointer, tree type)
{
  tree any_bytes = build_pointer_type_for_mode (char_type_node, ptr_mode, true);
  return read (fold_build2 (MEM_REF, type, unshare_expr (pointer),
                            build_zero_cst (any_bytes)));
}

tree
builder::load (tree pointer, std::size_t bytes)
{
  return load (
      pointer,
      build_aligned_type (integer_type (bytes * BITS_PER_UNIT), BITS_PER_UNIT));
}

tree
builder::call (tree callee, const std::vector<tree> &arguments)
{
  auto_vec<tree> operands;
  for (tree argument : arguments)
    operands.safe_push (unshare_expr (argument));
  gcall *stmt = gimple_build_call_vec (callee, operands);
  tree result = make_ssa_name (TREE_TYPE (TREE_TYPE (callee)));
  gimple_call_set_lhs (stmt, result);
  gimple_call_set_nothrow (stmt, true);
  suppress_warning (stmt);
  add (stmt);
  return result;
}

profile_probability
builder::probability (double share) const
{
  constexpr std::int64_t whole = std::int64_t{ 1 } << 24;
  const auto part = std::llround (std::min (1.0, share) * whole);
  return part == 0 ? m_certain.invert () : m_certain.apply_scale (part, whole);
}

edge
builder::link (basic_block next, int flags, profile_probability chance)
{
  flush ();
  edge e = unchecked_make_edge (m_current, next, flags);
  e->probability = chance;
  next->count += e->count ();
  return e;
}

edge
builder::link (basic_block next, int flags, double share)
{
  return link (next, flags, probability (share));
}

edge
builder::jump (basic_block next)
{
  return link (next, EDGE_FALLTHRU, profile_probability::always ());
}

edge
builder::leave (basic_block next)
{
  flush ();
  return make_single_succ_edge (m_current, next, EDGE_FALLTHRU);
}

void
builder::branch (const condition &holds, const way &yes, const way &no)
{
  if (yes.block == no.block)
    {
      jump (yes.block);
      return;
    }
  add (gimple_build_cond (holds.code, holds.left, holds.right, NULL_TREE,
                          NULL_TREE));
  const double both = yes.weight + no.weight;
  const profile_probability chance
      = probability (both > 0 ? yes.weight / both : 0.5);
  link (yes.block, EDGE_TRUE_VALUE, chance);
  link (no.block, EDGE_FALSE_VALUE, chance.invert ());
}

void
builder::dispatch (tree index, const std::vector<way> &cases,
                   const way &otherwise)
{
  tree type = TREE_TYPE (index);
  auto_vec<tree> labels;
  std::map<int, double> weights{ { otherwise.block->index, otherwise.weight } };
  double total = otherwise.weight;
  for (const way &arm : cases)
    {
      labels.safe_push (build_case_label (
          build_int_cstu (type, arm.low),
          arm.high > arm.low ? build_int_cstu (type, arm.high) : NULL_TREE,
          gimple_block_label (arm.block)));
      weights[arm.block->index] += arm.weight;
      total += arm.weight;
    }
  gswitch *stmt = gimple_build_switch (
      index,
      build_case_label (NULL_TREE, NULL_TREE,
                        gimple_block_label (otherwise.block)),
      labels);
  mark_part_of_site (stmt);
  add (stmt);
  for (const auto &[block, weight] : weights)
    link (BASIC_BLOCK_FOR_FN (cfun, block), 0,
          total > 0 ? weight / total : 1.0 / weights.size ());
}

// GCC's expander turns any switch that is left into a jump table, and omits the
// range check if the default is unreachable.
void
builder::jump_by_table (tree slot, const vec<tree> &labels, bool threaded)
{
  basic_block block = m_current;
  basic_block never = add_block (block, current_loops->tree_root);
  unchecked_make_edge (block, never, 0)->probability
      = profile_probability::never ();
  gswitch *stmt = gimple_build_switch (
      slot, build_case_label (NULL_TREE, NULL_TREE, gimple_block_label (never)),
      labels);
  mark_planned (stmt, threaded);
  add (stmt);

  move_to (never);
  never_reached ();
  move_to (block);
}

void
builder::never_reached ()
{
  gcall *call
      = gimple_build_call (builtin_decl_explicit (BUILT_IN_UNREACHABLE), 0);
  gimple_call_set_ctrl_altering (call, true);
  add (call);
}

tree
builder::merge (const std::vector<std::pair<tree, basic_block>> &values,
                tree type)
{
  tree name = make_ssa_name (
      type != NULL_TREE ? type : result_type (values.front ().first));
  gphi *phi = create_phi_node (name, m_current);
  for (const auto &[value, from] : values)
    add_phi_arg (phi, unshare_expr (value), find_edge (from, m_current),
                 UNKNOWN_LOCATION);
  return name;
}

} // namespace switchlower
