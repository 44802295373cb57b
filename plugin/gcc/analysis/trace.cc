// Whatever is not understood ends the trace before its block, which is then
// left to run as it is written.

#include "core/cost/tuning.h"

#include "gcc/analysis/trace.h"

#include "gcc/support/keys.h"
#include "gcc/support/tables.h"

namespace switchlower
{
namespace
{

using kind = held::kind;

// How far definitions before the start are followed.
constexpr int deepest_definition = 6;

bool
is_countable (tree type)
{
  return (INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type))
         && TYPE_PRECISION (type) <= 64 && !is_bit_precise (type);
}

whole
greatest (tree type)
{
  return (whole{ 1 } << (TYPE_PRECISION (type)
                         - (TYPE_UNSIGNED (type) ? 0 : 1)))
         - 1;
}

whole
wrapped (whole number, unsigned bits, bool is_signed)
{
  const auto pattern = static_cast<key> (number);
  return static_cast<whole> (is_signed ? sign_extend (pattern, bits, 128)
                                       : pattern & low_bits (bits));
}

whole
value_of (tree constant)
{
  return static_cast<whole> (pattern_of (constant, 128));
}

tree
tree_of (whole number, tree type)
{
  return constant_of (type, static_cast<key> (number));
}

bool
is_number (const held &value)
{
  return value.is == kind::constant || value.is == kind::rising;
}

// An object that is where it is for the whole run of the program, and is there.
bool
is_fixed_object (tree object)
{
  return TREE_CODE (object) == STRING_CST
         || (VAR_P (object) && is_global_var (object)
             && !DECL_THREAD_LOCAL_P (object)
             && (!DECL_WEAK (object) || DECL_COMDAT (object)));
}

bool
holds (tree_code code, whole left, whole right)
{
  return left < right   ? code == LT_EXPR || code == LE_EXPR || code == NE_EXPR
         : left > right ? code == GT_EXPR || code == GE_EXPR || code == NE_EXPR
                        : code == LE_EXPR || code == GE_EXPR || code == EQ_EXPR;
}

bool
does_nothing (const gimple *stmt)
{
  const enum gimple_code code = gimple_code (stmt);
  return code == GIMPLE_LABEL || code == GIMPLE_NOP || code == GIMPLE_PREDICT
         || code == GIMPLE_COND || code == GIMPLE_SWITCH
         || gimple_clobber_p (stmt);
}

bool
only_computes (gimple *stmt)
{
  tree result = gimple_get_lhs (stmt);
  return result != NULL_TREE && TREE_CODE (result) == SSA_NAME
         && gimple_vdef (stmt) == NULL_TREE && !gimple_has_side_effects (stmt)
         && !stmt_could_throw_p (cfun, stmt)
         && !(is_gimple_assign (stmt)
              && gimple_could_trap_p_1 (stmt, false, false));
}

} // namespace

basic_block
trace_start::block () const
{
  return stmt != nullptr ? gimple_bb (stmt) : entry->src;
}

gimple *
trace_start::statement () const
{
  if (stmt != nullptr)
    return stmt;
  gimple_stmt_iterator at = gsi_last_bb (split_edge (entry));
  gsi_insert_after (&at, gimple_build_nop (), GSI_NEW_STMT);
  return gsi_stmt (at);
}

traced_site::traced_site (const trace_start &start, tree key,
                          class loop *search, long &effort)
    : start (start), key (key), search (search), m_effort (effort),
      m_least_effort (std::max (0L, effort - tuning::tracing_steps_for_site))
{
  if (start.stmt != nullptr)
    m_first_names = names_defined (start.block (), start.stmt);
}

bool
traced_site::precedes_start (tree name) const
{
  basic_block block = gimple_bb (SSA_NAME_DEF_STMT (name));
  return block == nullptr
         || (dominated_by_p (CDI_DOMINATORS, start.block (), block)
             && std::count (m_first_names.begin (), m_first_names.end (), name)
                    == 0);
}

tree
traced_site::constant_at (tree object, whole offset, tree type)
{
  const auto [known, is_new]
      = m_constants.try_emplace ({ object, offset, type });
  if (!is_new)
    return known->second;
  const whole size = int_size_in_bytes (type);
  tree room = DECL_P (object) ? DECL_SIZE_UNIT (object)
                              : TYPE_SIZE_UNIT (TREE_TYPE (object));
  if (TREE_THIS_VOLATILE (object) || !tree_fits_shwi_p (room) || offset < 0
      || size <= 0 || offset + size > tree_to_shwi (room))
    return NULL_TREE;
  // A table with a section of its own may be patched after linking.
  if (const varpool_node *node
      = VAR_P (object) ? varpool_node::get (object) : nullptr;
      node != nullptr && node->get_section () != nullptr
      && !node->implicit_section)
    return NULL_TREE;
  tree found = fold_const_aggregate_ref (build2 (
      MEM_REF, type,
      build1 (ADDR_EXPR, build_pointer_type (TREE_TYPE (object)), object),
      tree_of (offset, ptr_type_node)));
  if (found == NULL_TREE)
    return NULL_TREE;
  STRIP_USELESS_TYPE_CONVERSION (found);
  if (is_gimple_min_invariant (found) && !TREE_OVERFLOW_P (found)
      && useless_type_conversion_p (type, TREE_TYPE (found)))
    known->second = found;
  reads_table = reads_table || known->second != NULL_TREE;
  return known->second;
}

std::vector<std::pair<whole, whole>>
traced_site::key_ranges () const
{
  if (key == NULL_TREE)
    return { { 0, 0 } };
  const whole most = greatest (TREE_TYPE (key));
  if (TYPE_UNSIGNED (TREE_TYPE (key)))
    return { { 0, most } };
  return { { 0, most }, { -most - 1, -1 } };
}

trace::trace (traced_site &site, whole low, whole high)
    : low (low), high (high), m_site (site), m_at (site.start.entry)
{
}

basic_block
trace::next_block () const
{
  return m_at != nullptr ? m_at->dest : m_site.start.block ();
}

// Only the start leads into the blocks that a trace passes, so each name that
// it meets is defined before the start or on its own path.
bool
trace::may_enter (basic_block block) const
{
  basic_block first = m_site.start.block ();
  const bool is_inside
      = m_site.start.stmt != nullptr
            ? block != first && dominated_by_p (CDI_DOMINATORS, block, first)
            : dominated_by_p (CDI_DOMINATORS, block, m_site.start.entry->dest);
  if (!is_inside || block == EXIT_BLOCK_PTR_FOR_FN (cfun)
      || bb_has_abnormal_pred (block))
    return false;
  if (block->loop_father == m_site.search)
    return true;
  // The loop around the site keeps its latch.
  return block->loop_father == first->loop_father
         && !(single_succ_p (block)
              && single_succ (block) == block->loop_father->header)
         && (m_site.search != nullptr || !is_lopsided (block));
}

bool
trace::step (const oracle &ask)
{
  basic_block block = next_block ();
  // A loop that has gone round this often without reading a table only counts.
  constexpr unsigned rounds_to_first_read = 64;
  if (m_site.m_effort <= m_site.m_least_effort
      || (!m_site.reads_table && m_site.most_rounds > rounds_to_first_read)
      || (m_at != nullptr && !may_enter (block)))
    return false;
  const std::pair before (high, work);
  edge out = run (block, ask);
  if (out == nullptr || (out->flags & EDGE_COMPLEX) != 0)
    {
      std::tie (high, work) = before;
      return false;
    }

  if (m_site.blocks.insert (block).second)
    for (tree name :
         names_defined (block, m_at == nullptr ? m_site.start.stmt : nullptr))
      {
        m_site.names.push_back (name);
        m_site.exits.track (name);
      }
  if (m_site.search != nullptr && block == m_site.search->header)
    m_site.most_rounds = std::max (m_site.most_rounds, ++m_rounds);
  if (!single_succ_p (block))
    turns.push_back (out);
  m_at = out;
  return true;
}

edge
trace::run (basic_block block, const oracle &ask)
{
  --m_site.m_effort;
  m_in_arm = single_succ_p (block) && block->loop_father != m_site.search;
  if (m_at != nullptr)
    {
      // PHIs take their values all at once.
      std::vector<std::pair<tree, held>> merged;
      for (gphi_iterator i = gsi_start_nonvirtual_phis (block); !gsi_end_p (i);
           gsi_next_nonvirtual_phi (&i))
        merged.emplace_back (gimple_phi_result (i.phi ()),
                             peek (PHI_ARG_DEF_FROM_EDGE (i.phi (), m_at)));
      for (const auto &[name, value] : merged)
        m_values.insert_or_assign (name, value);
    }
  for (auto i = m_at != nullptr ? gsi_start_nondebug_bb (block)
                                : gsi_for_stmt (m_site.start.stmt);
       !gsi_end_p (i); gsi_next_nondebug (&i))
    {
      gimple *stmt = gsi_stmt (i);
      if (does_nothing (stmt))
        continue;
      if (!only_computes (stmt))
        return nullptr;
      result value;
      if (const auto *assignment = dyn_cast<gassign *> (stmt))
        value = assign (assignment);
      if (!value && ask)
        value = ask (*this, stmt);
      if (!value)
        return nullptr;
      m_values.insert_or_assign (gimple_get_lhs (stmt), *value);
      --m_site.m_effort;
      work += gimple_assign_cast_p (stmt) ? 0 : 1;
    }
  return way_out (block);
}

edge
trace::way_out (basic_block block)
{
  if (single_succ_p (block))
    return single_succ_edge (block);
  gimple *last = gsi_stmt (gsi_last_nondebug_bb (block));
  if (const auto *test = safe_dyn_cast<gcond *> (last))
    {
      const std::optional<bool> outcome
          = compare (gimple_cond_code (test), gimple_cond_lhs (test),
                     gimple_cond_rhs (test));
      const bool first_is_true
          = (EDGE_SUCC (block, 0)->flags & EDGE_TRUE_VALUE) != 0;
      return outcome ? EDGE_SUCC (block, *outcome == first_is_true ? 0 : 1)
                     : nullptr;
    }
  auto *multiway = safe_dyn_cast<gswitch *> (last);
  if (multiway == nullptr
      || gimple_switch_num_labels (multiway) >= tuning::huge_switch)
    return nullptr;
  const held index = evaluate (gimple_switch_index (multiway));
  if (!is_number (index))
    return nullptr;
  for (unsigned i = 1; i < gimple_switch_num_labels (multiway); ++i)
    {
      --m_site.m_effort;
      tree label = gimple_switch_label (multiway, i);
      const whole first = value_of (CASE_LOW (label));
      const whole final = CASE_HIGH (label) != NULL_TREE
                              ? value_of (CASE_HIGH (label))
                              : first;
      if (final < index.number)
        continue;
      const bool is_hit = first <= index.number;
      if (index.is == kind::rising)
        keep_keys ((is_hit ? final : first - 1) - index.number);
      return gimple_switch_edge (cfun, multiway, is_hit ? i : 0);
    }
  return gimple_switch_default_edge (cfun, multiway);
}

std::optional<std::size_t>
trace::leave ()
{
  if (m_at == nullptr || m_site.m_effort <= m_site.m_least_effort
      || m_at->dest->loop_father == m_site.search)
    return std::nullopt;
  return m_site.exits.number (m_at,
                              [this] (tree name) { return expression (name); });
}

tree
trace::expression (tree operand) const
{
  tree type = TREE_TYPE (operand);
  const held value = peek (operand);
  const auto plus = [&] (tree term, whole addend) {
    tree plain = integer_type (TYPE_PRECISION (type));
    return build1 (NOP_EXPR, type,
                   build2 (PLUS_EXPR, plain, fold_convert (plain, term),
                           tree_of (addend, plain)));
  };
  switch (value.is)
    {
    case kind::constant:
      return tree_of (value.number, type);
    case kind::rising:
      return value.number == low ? fold_convert (type, m_site.key)
                                 : plus (m_site.key, value.number - low);
    case kind::address:
      if (!POINTER_TYPE_P (type))
        return plus (build_fold_addr_expr (value.base), value.number);
      return value.number < 0 ? NULL_TREE
                              : build_invariant_address (
                                  type, value.base,
                                  static_cast<HOST_WIDE_INT> (value.number));
    case kind::opaque:
      return TREE_CODE (value.base) == SSA_NAME
                     && SSA_NAME_OCCURS_IN_ABNORMAL_PHI (value.base)
                 ? NULL_TREE
                 : value.base;
    case kind::nonzero:
      break;
    }
  return NULL_TREE;
}

held
trace::peek (tree operand) const
{
  if (TREE_CODE (operand) == INTEGER_CST && is_countable (TREE_TYPE (operand)))
    return { kind::constant, value_of (operand) };
  const auto found = m_values.find (operand);
  return found != m_values.end () ? found->second
                                  : held{ kind::opaque, 0, operand };
}

held
trace::evaluate (tree operand)
{
  const held value = peek (operand);
  if (value.is != kind::opaque || m_depth == deepest_definition)
    return value;
  if (value.base == m_site.key)
    return { kind::rising, low };
  result found;
  ++m_depth;
  if (TREE_CODE (value.base) == ADDR_EXPR)
    found = locate (TREE_OPERAND (value.base, 0));
  else if (TREE_CODE (value.base) == SSA_NAME)
    if (auto *stmt = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (value.base));
        stmt != nullptr && only_computes (stmt))
      if (found = assign (stmt); found && found->is == kind::opaque)
        found = evaluate (found->base);
  --m_depth;
  return found && found->is != kind::opaque ? *found : value;
}

void
trace::keep_keys (whole beyond_first)
{
  high = std::min (high, low + beyond_first);
}

// A rising value never wraps within the run.
trace::result
trace::in_type (held value, tree type)
{
  if (!is_countable (type))
    return {};
  if (value.is == kind::address)
    {
      value.number = wrapped (value.number, POINTER_SIZE, true);
      return TYPE_PRECISION (type) == POINTER_SIZE ? value : result{};
    }
  value.number
      = wrapped (value.number, TYPE_PRECISION (type), !TYPE_UNSIGNED (type));
  if (value.is != kind::rising)
    return value;
  if (POINTER_TYPE_P (type) || TREE_CODE (type) == BOOLEAN_TYPE)
    return pinned (value);
  keep_keys (greatest (type) - value.number);
  return value;
}

// What an arm computes from the key would give each key an arm of its own.
trace::result
trace::pinned (const held &value)
{
  if (value.is == kind::constant)
    return value;
  if (value.is != kind::rising || m_in_arm
      || high - low >= tuning::most_keys_tried)
    return {};
  keep_keys (0);
  return held{ kind::constant, value.number };
}

std::optional<whole>
trace::pin (tree operand)
{
  const result value = pinned (evaluate (operand));
  return value ? std::optional (value->number) : std::nullopt;
}

trace::result
trace::assign (const gassign *stmt)
{
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  tree first = gimple_assign_rhs1 (stmt);
  const tree_code code = gimple_assign_rhs_code (stmt);
  if (gimple_assign_single_p (stmt))
    return is_gimple_val (first) ? peek (first)
           : code == ADDR_EXPR   ? locate (TREE_OPERAND (first, 0))
                                 : load (first);
  if (!is_countable (type))
    return {};
  if (CONVERT_EXPR_CODE_P (code))
    return convert (type, first);
  if (code == COND_EXPR)
    {
      const std::optional<bool> outcome
          = COMPARISON_CLASS_P (first)
                ? compare (TREE_CODE (first), TREE_OPERAND (first, 0),
                           TREE_OPERAND (first, 1))
                : compare (NE_EXPR, first, build_zero_cst (TREE_TYPE (first)));
      return outcome ? peek (gimple_op (stmt, *outcome ? 2 : 3)) : result{};
    }
  if (gimple_assign_rhs_class (stmt) == GIMPLE_TERNARY_RHS)
    return {};
  return operate (code, type, first, gimple_assign_rhs2 (stmt));
}

trace::result
trace::convert (tree type, tree operand)
{
  const held value = evaluate (operand);
  // How a pointer is widened depends on the target.
  if (POINTER_TYPE_P (TREE_TYPE (operand))
      && TYPE_PRECISION (type) != TYPE_PRECISION (TREE_TYPE (operand)))
    return {};
  return is_number (value) || value.is == kind::address ? in_type (value, type)
                                                        : result{};
}

// RIGHT is null for a unary operation.
trace::result
trace::operate (tree_code code, tree type, tree left, tree right)
{
  if (TREE_CODE_CLASS (code) == tcc_comparison)
    {
      const std::optional<bool> outcome = compare (code, left, right);
      return outcome ? in_type ({ kind::constant, *outcome ? 1 : 0 }, type)
                     : result{};
    }
  if (code == MIN_EXPR || code == MAX_EXPR)
    {
      const std::optional<bool> is_less = compare (LT_EXPR, left, right);
      return is_less ? peek (*is_less == (code == MIN_EXPR) ? left : right)
                     : result{};
    }
  const bool subtracts = code == MINUS_EXPR || code == POINTER_DIFF_EXPR;
  if (subtracts || code == PLUS_EXPR || code == POINTER_PLUS_EXPR)
    {
      const held first = evaluate (left);
      if (const result sum
          = add (type, first, evaluate (right), subtracts ? -1 : 1))
        return sum;
    }

  const std::optional<whole> first = pin (left);
  const std::optional<whole> second = right != NULL_TREE ? pin (right) : 0;
  if (!first || !second)
    return {};
  tree operand = tree_of (*first, TREE_TYPE (left));
  tree folded = right == NULL_TREE
                    ? fold_unary (code, type, operand)
                    : fold_binary (code, type, operand,
                                   tree_of (*second, TREE_TYPE (right)));
  if (folded == NULL_TREE || TREE_CODE (folded) != INTEGER_CST)
    return {};
  return in_type ({ kind::constant, value_of (folded) }, type);
}

trace::result
trace::add (tree type, const held &left, const held &right, int sign)
{
  const whole sum = left.number + sign * right.number;
  const auto moves = [] (const held &value) {
    return is_number (value) || value.is == kind::address;
  };
  if (!moves (left) || !moves (right))
    return {};
  if (right.is == kind::constant)
    return in_type ({ left.is, sum, left.base }, type);
  if (left.is == kind::constant && sign > 0)
    return in_type ({ right.is, sum, right.base }, type);
  if (left.is == right.is && left.base == right.base && sign < 0)
    return in_type ({ kind::constant, sum }, type);
  return {};
}

std::optional<bool>
trace::compare (tree_code code, tree left, tree right)
{
  if (!is_countable (TREE_TYPE (left)))
    return {};
  held a = evaluate (left);
  held b = evaluate (right);
  if (a.is == kind::constant)
    {
      std::swap (a, b);
      code = swap_tree_comparison (code);
    }
  const bool is_equality = code == EQ_EXPR || code == NE_EXPR;
  if (a.is == kind::rising && b.is == kind::constant)
    {
      const whole distance = b.number - a.number;
      if (distance > 0 && code != LE_EXPR && code != GT_EXPR)
        keep_keys (distance - 1);
      else if (distance >= 0 && code != LT_EXPR && code != GE_EXPR)
        keep_keys (distance);
      return holds (code, a.number, b.number);
    }
  if (is_number (a) && a.is == b.is)
    return holds (code, a.number, b.number);
  if (a.is == kind::address && b.is == kind::address && a.base == b.base
      && (is_equality || POINTER_TYPE_P (TREE_TYPE (left))))
    return holds (code, a.number, b.number);
  const bool is_nonzero
      = a.is == kind::nonzero
        || (a.is == kind::address && a.number >= 0
            && (TREE_CODE (a.base) == STRING_CST
                || flag_delete_null_pointer_checks != 0))
        || (a.is == kind::opaque && TREE_CODE (a.base) == ADDR_EXPR
            && tree_expr_nonzero_p (a.base));
  if (is_nonzero && is_equality && b.is == kind::constant && b.number == 0)
    return code == NE_EXPR;
  return {};
}

trace::result
trace::locate (tree reference)
{
  if (is_fixed_object (reference))
    return held{ kind::address, 0, reference };
  whole offset = 0;
  // A key that picks an entry is a lookup already.
  const auto add_term = [&] (tree index, tree scale) {
    if (index == NULL_TREE)
      return true;
    const held times = evaluate (index);
    if (times.is != kind::constant
        || (scale != NULL_TREE && !tree_fits_shwi_p (scale)))
      return false;
    offset += wrapped (times.number, POINTER_SIZE, true)
              * (scale != NULL_TREE ? tree_to_shwi (scale) : 1);
    return true;
  };

  const tree_code code = TREE_CODE (reference);
  bool is_known = false;
  if (code == COMPONENT_REF)
    {
      tree field = TREE_OPERAND (reference, 1);
      is_known = !DECL_BIT_FIELD (field)
                 && add_term (byte_position (field), NULL_TREE);
    }
  else if (code == ARRAY_REF)
    is_known = integer_zerop (array_ref_low_bound (reference))
               && add_term (TREE_OPERAND (reference, 1),
                            array_ref_element_size (reference));
  else if (code == MEM_REF)
    is_known = add_term (TREE_OPERAND (reference, 1), NULL_TREE);
  else if (code == TARGET_MEM_REF)
    is_known = add_term (TMR_OFFSET (reference), NULL_TREE)
               && add_term (TMR_INDEX (reference), TMR_STEP (reference))
               && add_term (TMR_INDEX2 (reference), NULL_TREE);
  if (!is_known)
    return {};
  tree inner = TREE_OPERAND (reference, 0);
  result place
      = handled_component_p (reference) ? locate (inner) : evaluate (inner);
  if (!place || place->is != kind::address)
    return {};
  place->number += offset;
  return in_type (*place, ptr_type_node);
}

trace::result
trace::load (tree reference)
{
  if (!REFERENCE_CLASS_P (reference)
      || reverse_storage_order_for_component_p (reference)
      || (TREE_CODE (reference) == MEM_REF
          && REF_REVERSE_STORAGE_ORDER (reference)))
    return {};
  const result place = locate (reference);
  tree found = place ? m_site.constant_at (place->base, place->number,
                                           TREE_TYPE (reference))
                     : NULL_TREE;
  // An address that no table of ours can hold is best left in the source's.
  if (found == NULL_TREE
      || (m_in_arm && TREE_CODE (found) == ADDR_EXPR
          && !address_fits_table (found, true)))
    return {};
  return peek (found);
}

tree
key_behind (tree operand)
{
  while (TREE_CODE (operand) == SSA_NAME)
    {
      const auto *step = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (operand));
      if (step == nullptr)
        break;
      tree source = gimple_assign_rhs1 (step);
      tree type = TREE_TYPE (operand);
      const tree_code code = gimple_assign_rhs_code (step);
      const bool keeps_keys_apart
          = CONVERT_EXPR_CODE_P (code)
                ? INTEGRAL_TYPE_P (type) && INTEGRAL_TYPE_P (TREE_TYPE (source))
                      && TYPE_PRECISION (TREE_TYPE (source))
                             <= TYPE_PRECISION (type)
                : code == PLUS_EXPR
                      && TREE_CODE (gimple_assign_rhs2 (step)) == INTEGER_CST;
      if (TREE_CODE (source) != SSA_NAME
          || !INTEGRAL_TYPE_P (TREE_TYPE (source))
          || !(keeps_keys_apart || TREE_CODE (type) == BOOLEAN_TYPE))
        break;
      operand = source;
    }
  tree type = TREE_TYPE (operand);
  return TREE_CODE (operand) == SSA_NAME && INTEGRAL_TYPE_P (type)
                 && is_countable (type) && TREE_CODE (type) != BOOLEAN_TYPE
                 && TYPE_PRECISION (type) > 1
                 && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (operand)
             ? operand
             : NULL_TREE;
}

double
chance_of (edge taken)
{
  return taken->probability.initialized_p ()
             ? taken->probability.to_reg_br_prob_base ()
                   / double{ REG_BR_PROB_BASE }
             : 1.0 / EDGE_COUNT (taken->src->succs);
}

bool
is_lopsided (basic_block block)
{
  constexpr double rounding = 0.001;
  return EDGE_COUNT (block->succs) > 1
         && std::any_of (begin (block->succs), end (block->succs),
                         [] (edge out) {
                           return chance_of (out) > hinted_chance - rounding;
                         });
}

} // namespace switchlower
