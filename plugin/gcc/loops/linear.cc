#include "core/cost/tuning.h"

#include "gcc/loops/linear.h"

#include "gcc/support/keys.h"

namespace switchlower::loops
{
namespace
{

std::int64_t
multiply_add (std::int64_t sum, std::uint64_t factor, std::uint64_t times,
              unsigned bits)
{
  return sext_hwi (static_cast<std::int64_t> (sum + factor * times), bits);
}

// What VALUE is a conversion of, or null.
tree
converted_from (tree value)
{
  return TREE_CODE (value) == SSA_NAME
                 && gimple_assign_cast_p (SSA_NAME_DEF_STMT (value))
             ? gimple_assign_rhs1 (SSA_NAME_DEF_STMT (value))
             : NULL_TREE;
}

} // namespace

linear
linear::number (unsigned bits, std::uint64_t value)
{
  return { bits, multiply_add (0, value, 1, bits) };
}

linear
linear::plus (const linear &other, std::int64_t times) const
{
  linear sum = *this;
  sum.constant = multiply_add (constant, other.constant, times, bits);
  for (const auto &[which, factor] : other.factors)
    {
      std::int64_t &total = sum.factors[which];
      total = multiply_add (total, factor, times, bits);
      if (total == 0)
        sum.factors.erase (which);
    }
  return sum;
}

linear
linear::plus (std::int64_t amount) const
{
  return plus (linear{ bits, amount });
}

linear
linear::narrowed (unsigned fewer_bits) const
{
  return linear{ fewer_bits }.plus (*this);
}

bool
is_word (tree type)
{
  return (INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type))
         && TYPE_PRECISION (type) <= HOST_BITS_PER_WIDE_INT
         && !is_bit_precise (type);
}

// A statement that GCC has made up has no location.
bool
is_source_pointer (tree operand)
{
  if (TREE_CODE (operand) != SSA_NAME)
    return false;
  const auto *stmt = dyn_cast<const gassign *> (SSA_NAME_DEF_STMT (operand));
  if (stmt != nullptr && gimple_assign_cast_p (stmt))
    return is_source_pointer (gimple_assign_rhs1 (stmt));
  return POINTER_TYPE_P (TREE_TYPE (operand))
         && (stmt == nullptr || gimple_assign_load_p (stmt)
             || gimple_has_location (stmt));
}

linear
algebra::sum_of (const unknown &wanted, unsigned bits)
{
  const auto same = [&] (const unknown &known) {
    const auto same_tree = [] (tree a, tree b) {
      return a == b
             || (a != NULL_TREE && b != NULL_TREE && operand_equal_p (a, b, 0));
    };
    return same_tree (known.name, wanted.name)
           && same_tree (known.fetched, wanted.fetched)
           && known.inner == wanted.inner && known.sign == wanted.sign
           && known.mask == wanted.mask;
  };
  const std::size_t which
      = std::find_if (m_unknowns.begin (), m_unknowns.end (), same)
        - m_unknowns.begin ();
  if (which == m_unknowns.size ())
    m_unknowns.push_back (wanted);
  return linear{ bits, 0, { { which, 1 } } }.narrowed (bits);
}

linear
algebra::converted (const linear &sum, tree from, unsigned bits)
{
  if (bits <= sum.bits)
    return sum.narrowed (bits);
  if (sum.factors.empty ())
    return linear::number (bits, TYPE_UNSIGNED (from)
                                     ? zext_hwi (sum.constant, sum.bits)
                                     : sum.constant);
  return sum_of ({ NULL_TREE, NULL_TREE, sum, TYPE_SIGN (from) }, bits);
}

linear
algebra::fetch (tree reference, const linear &address)
{
  return sum_of ({ NULL_TREE, reference, address },
                 TYPE_PRECISION (TREE_TYPE (reference)));
}

linear
algebra::masked (const linear &sum, std::uint64_t mask)
{
  return sum_of ({ NULL_TREE, NULL_TREE, sum, UNSIGNED, mask }, sum.bits);
}

// Such a number may outlive the object, and GCC warns of any new use of a
// pointer to freed memory.
static bool
measures_pointer (const gassign *stmt)
{
  return POINTER_TYPE_P (TREE_TYPE (gimple_assign_rhs1 (stmt)))
         && !POINTER_TYPE_P (TREE_TYPE (gimple_assign_lhs (stmt)));
}

// WIDE as NARROW plus a constant, extended, if that is so on each way in.
std::optional<linear>
algebra::widened (gphi *wide, gphi *narrow)
{
  tree index = gimple_phi_result (narrow);
  const unsigned bits = TYPE_PRECISION (TREE_TYPE (gimple_phi_result (wide)));
  if (!INTEGRAL_TYPE_P (TREE_TYPE (index))
      || TYPE_PRECISION (TREE_TYPE (index)) >= bits)
    return {};
  std::optional<std::int64_t> lead;
  tree type = NULL_TREE;
  for (unsigned i = 0; i < gimple_phi_num_args (wide); ++i)
    {
      tree source = converted_from (gimple_phi_arg_def (wide, i));
      const std::optional<linear> ours = initial (source);
      const std::optional<linear> theirs
          = initial (gimple_phi_arg_def (narrow, i));
      if (!ours || !theirs || ours->bits != theirs->bits
          || ours->factors != theirs->factors)
        return {};
      const std::int64_t ahead = ours->plus (*theirs, -1).constant;
      if (lead
          && (lead != ahead
              || TYPE_SIGN (type) != TYPE_SIGN (TREE_TYPE (source))))
        return {};
      lead = ahead;
      type = TREE_TYPE (source);
    }
  const std::optional<linear> sum = initial (index);
  return sum && lead ? std::optional (converted (sum->plus (*lead), type, bits))
                     : std::nullopt;
}

// GCC may carry a narrow index round a loop twice, once as it is and once as an
// offset.
std::optional<linear>
algebra::widened (gphi *wide)
{
  for (unsigned i = 0; i < gimple_phi_num_args (wide); ++i)
    if (converted_from (gimple_phi_arg_def (wide, i)) == NULL_TREE)
      return {};
  for (gphi_iterator at = gsi_start_phis (gimple_bb (wide)); !gsi_end_p (at);
       gsi_next (&at))
    if (std::optional<linear> sum = widened (wide, at.phi ()))
      return sum;
  return {};
}

std::optional<linear>
algebra::initial (tree operand)
{
  if (!is_word (TREE_TYPE (operand)))
    return {};
  const unsigned bits = TYPE_PRECISION (TREE_TYPE (operand));
  const operand_reader trace = [this] (tree t) { return initial (t); };
  if (TREE_CODE (operand) == INTEGER_CST)
    return linear::number (bits, TREE_INT_CST_LOW (operand));
  if (TREE_CODE (operand) == ADDR_EXPR)
    return address_of (TREE_OPERAND (operand, 0), trace);
  if (TREE_CODE (operand) != SSA_NAME
      || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (operand))
    return {};
  if (const auto known = m_initial.find (operand); known != m_initial.end ())
    return known->second;

  std::optional<linear> sum;
  if (const auto *stmt
      = dyn_cast<const gassign *> (SSA_NAME_DEF_STMT (operand));
      stmt != nullptr && m_depth < tuning::deepest_sum
      && !measures_pointer (stmt))
    {
      ++m_depth;
      sum = result_of (stmt, trace);
      --m_depth;
    }
  else if (auto *phi = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (operand));
           phi != nullptr && m_depth < tuning::deepest_sum)
    {
      // The search for a narrower index may well come back here.
      ++m_depth;
      m_initial[operand] = sum_of ({ operand }, bits);
      sum = widened (phi);
      --m_depth;
    }
  return m_initial[operand] = sum ? *sum : sum_of ({ operand }, bits);
}

std::optional<linear>
algebra::result_of (const gassign *stmt, const operand_reader &read)
{
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  tree first = gimple_assign_rhs1 (stmt);
  tree second = gimple_assign_rhs2 (stmt);
  if (!is_word (type) || gimple_assign_load_p (stmt))
    return {};
  const linear zero{ TYPE_PRECISION (type) };
  const auto add = [&] (std::optional<linear> sum, tree operand,
                        std::int64_t times) -> std::optional<linear> {
    const std::optional<linear> term = sum ? read (operand) : sum;
    return term ? sum->plus (*term, times) : term;
  };
  switch (gimple_assign_rhs_code (stmt))
    {
    case ADDR_EXPR:
      return address_of (TREE_OPERAND (first, 0), read);
    case SSA_NAME:
    case INTEGER_CST:
    CASE_CONVERT:
      if (const std::optional<linear> sum = read (first))
        return converted (*sum, TREE_TYPE (first), zero.bits);
      return {};
    case PLUS_EXPR:
    case POINTER_PLUS_EXPR:
      return add (read (first), second, 1);
    case MINUS_EXPR:
    case POINTER_DIFF_EXPR:
      return add (read (first), second, -1);
    case NEGATE_EXPR:
      return add (zero, first, -1);
    case BIT_NOT_EXPR:
      return add (zero.plus (-1), first, -1);
    case MULT_EXPR:
      if (TREE_CODE (second) == INTEGER_CST)
        return add (zero, first, wi::to_wide (second).to_shwi ());
      return {};
    default:
      return {};
    }
}

std::optional<linear>
algebra::address_of (tree reference, const operand_reader &read)
{
  if (!ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (reference)))
      || reverse_storage_order_for_component_p (reference)
      || (TREE_CODE (reference) == MEM_REF
          && REF_REVERSE_STORAGE_ORDER (reference)))
    return {};
  const unsigned bits = TYPE_PRECISION (ptr_type_node);
  std::optional<linear> sum = linear{ bits };
  // TIMES is null for once.
  const auto add = [&] (tree operand, tree times = NULL_TREE) {
    if (!sum || operand == NULL_TREE)
      return;
    const std::optional<linear> term = read (operand);
    if (term && (times == NULL_TREE || tree_fits_shwi_p (times)))
      sum = sum->plus (converted (*term, TREE_TYPE (operand), bits),
                       times != NULL_TREE ? tree_to_shwi (times) : 1);
    else
      sum.reset ();
  };

  for (; handled_component_p (reference);
       reference = TREE_OPERAND (reference, 0))
    if (tree part = TREE_CODE (reference) == COMPONENT_REF
                        ? TREE_OPERAND (reference, 1)
                        : NULL_TREE;
        part != NULL_TREE && !DECL_BIT_FIELD (part))
      add (byte_position (part));
    else if (TREE_CODE (reference) == ARRAY_REF
             && integer_zerop (array_ref_low_bound (reference)))
      add (TREE_OPERAND (reference, 1), array_ref_element_size (reference));
    else
      return {};

  if (TREE_CODE (reference) == TARGET_MEM_REF)
    {
      add (TMR_INDEX (reference), TMR_STEP (reference));
      add (TMR_INDEX2 (reference));
    }
  if (TREE_CODE (reference) == TARGET_MEM_REF
      || TREE_CODE (reference) == MEM_REF)
    {
      add (TREE_OPERAND (reference, 0));
      add (TREE_OPERAND (reference, 1));
      return sum;
    }
  // To take the address of any other object would change what may alias it.
  const bool has_address
      = TREE_CODE (reference) == STRING_CST
        || (DECL_P (reference)
            && (TREE_ADDRESSABLE (reference)
                || (VAR_P (reference) && is_global_var (reference)
                    && !DECL_HARD_REGISTER (reference))));
  if (!sum || !has_address)
    return {};
  return sum->plus (
      sum_of ({ build1 (ADDR_EXPR, ptr_type_node, reference) }, bits));
}

std::set<tree>
algebra::names_in (const linear &sum) const
{
  std::set<tree> names;
  for (const auto &term : sum.factors)
    if (const unknown &part = m_unknowns[term.first];
        part.name != NULL_TREE || part.fetched != NULL_TREE)
      names.insert (part.name);
    else
      names.merge (names_in (part.inner));
  return names;
}

tree
algebra::emit (builder &code, const linear &sum) const
{
  tree type = integer_type (sum.bits);
  tree total = build_zero_cst (type);
  for (const auto &[which, factor] : sum.factors)
    {
      const unknown &part = m_unknowns[which];
      tree term = part.name;
      if (part.fetched != NULL_TREE)
        term = code.load (code.convert (ptr_type_node, emit (code, part.inner)),
                          int_size_in_bytes (TREE_TYPE (part.fetched)));
      else if (part.mask)
        term = code.operate (BIT_AND_EXPR, emit (code, part.inner), *part.mask);
      else if (term == NULL_TREE)
        term
            = code.convert (integer_type (part.inner.bits, part.sign == SIGNED),
                            emit (code, part.inner));
      else if (TREE_CODE (term) == ADDR_EXPR)
        {
          mark_addressable (TREE_OPERAND (term, 0));
          term = code.compute (build_fold_addr_expr (TREE_OPERAND (term, 0)));
        }
      total = code.operate (
          PLUS_EXPR, total,
          code.operate (MULT_EXPR, code.convert (type, term), factor));
    }
  return code.operate (PLUS_EXPR, total, sum.constant);
}

} // namespace switchlower::loops
