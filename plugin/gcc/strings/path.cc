// Evaluates GIMPLE along a path, on demand and with GCC's range arithmetic.
// Whatever is not understood is "any value", which ends the chain there.

#include "gcc/strings/path.h"

namespace switchlower::strings
{
namespace
{

// An inlined std::string::compare takes about 20.
constexpr int fuel_per_query = 200;
// A test that singles out more values of a byte is about a class of characters.
constexpr std::size_t most_unusual_bytes = 16;

using range = int_range<3>;

range
exactly (tree value)
{
  return { TREE_TYPE (value), wi::to_wide (value), wi::to_wide (value) };
}

range
anything (tree type)
{
  range all;
  all.set_varying (type);
  return all;
}

tree
only_value (const range &values)
{
  tree value = NULL_TREE;
  return values.singleton_p (&value) ? value : NULL_TREE;
}

bool
is_integral (tree value)
{
  return INTEGRAL_TYPE_P (TREE_TYPE (value));
}

} // namespace

path::path (const chain_site &site) : m_site (site)
{
  unsigned position = 0;
  for (gimple_stmt_iterator at = gsi_start_bb (gimple_bb (site.start));
       !gsi_end_p (at); gsi_next (&at))
    gimple_set_uid (gsi_stmt (at), position++);

  m_subject = decompose (as_literal_call (site.anchor)->subject);
  m_fuel = fuel_per_query;
  m_subject.base = rebuild (m_subject.base);
}

tree
path::subject () const
{
  return m_subject.base == NULL_TREE
             ? NULL_TREE
             : fold_build_pointer_plus_hwi (m_subject.base, m_subject.offset);
}

void
path::restart ()
{
  known.clear ();
  refuted.clear ();
  seen = {};
}

void
path::assume_lengths (std::uint64_t low, std::uint64_t high)
{
  if (m_site.length == NULL_TREE)
    return;
  tree type = TREE_TYPE (m_site.length);
  m_length = range (type, wi::uhwi (low, TYPE_PRECISION (type)),
                    wi::uhwi (high, TYPE_PRECISION (type)));
}

void
path::enter (edge taken)
{
  m_entered[taken->dest] = taken;
}

// A name that is used on the path and does not precede the start is defined on
// the path, since a definition dominates its uses.
bool
path::precedes_start (tree name) const
{
  const gimple *definition = SSA_NAME_DEF_STMT (name);
  basic_block block = gimple_bb (definition);
  if (block != gimple_bb (m_site.start))
    return block == nullptr
           || dominated_by_p (CDI_DOMINATORS, gimple_bb (m_site.start), block);
  return is_a<const gphi *> (definition)
         || gimple_uid (definition) < gimple_uid (m_site.start);
}

tree
path::incoming (gphi *merge) const
{
  const auto found = m_entered.find (gimple_bb (merge));
  return found == m_entered.end ()
             ? NULL_TREE
             : PHI_ARG_DEF_FROM_EDGE (merge, found->second);
}

tree
path::expression (tree value)
{
  doubts = {};
  if (TREE_CODE (value) == SSA_NAME && !precedes_start (value))
    if (tree fixed = constant (value))
      return fixed;
  m_fuel = fuel_per_query;
  return rebuild (value);
}

tree
path::rebuild (tree value)
{
  if (value == NULL_TREE || TREE_CODE (value) != SSA_NAME)
    return value;
  if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI (value) || --m_fuel < 0)
    return NULL_TREE;
  if (precedes_start (value))
    return value;

  gimple *definition = SSA_NAME_DEF_STMT (value);
  // Before any path is taken, any one way to name the subject will do.
  if (auto *merge = dyn_cast<gphi *> (definition))
    return rebuild (m_entered.empty () ? gimple_phi_arg_def (merge, 0)
                                       : incoming (merge));

  tree formula = NULL_TREE;
  if (is_gimple_assign (definition)
      && gimple_assign_rhs_class (definition) != GIMPLE_TERNARY_RHS
      && (is_integral (value) || POINTER_TYPE_P (TREE_TYPE (value))))
    formula = unshare_expr (gimple_assign_rhs_to_tree (definition));
  else if (as_literal_call (definition))
    formula = unshare_expr (build_call_expr_loc_array (
        gimple_location (definition), gimple_call_fndecl (definition),
        gimple_call_num_args (definition),
        gimple_call_arg_ptr (definition, 0)));
  else
    return NULL_TREE;

  const auto substitute = [] (tree *operand, int *descend, void *self) {
    if (TREE_CODE (*operand) != SSA_NAME)
      return NULL_TREE;
    *descend = 0;
    *operand = static_cast<path *> (self)->rebuild (*operand);
    return *operand == NULL_TREE ? error_mark_node : NULL_TREE;
  };
  return walk_tree (&formula, substitute, this, nullptr) == NULL_TREE
             ? formula
             : NULL_TREE;
}

// How far into the subject PLACE is, provided that STATEMENT sees the subject
// as the chain does.
std::optional<std::size_t>
path::offset_in_subject (const gimple *statement, const address &place)
{
  if (precedes_start (gimple_get_lhs (statement))
      && gimple_vuse (statement) != gimple_vuse (m_site.anchor))
    return std::nullopt;
  tree base = rebuild (place.base);
  if (base == NULL_TREE || !operand_equal_p (base, m_subject.base, 0)
      || place.offset < m_subject.offset)
    return std::nullopt;
  return place.offset - m_subject.offset;
}

std::optional<bool>
path::has_at (std::size_t offset, std::string_view bytes)
{
  if (offset > known.size ())
    return std::nullopt;
  const std::string_view rest = std::string_view (known).substr (offset);
  if (starts_with (rest, bytes))
    return true;
  if (!starts_with (bytes, rest))
    return false;

  const std::string prefix = known.substr (0, offset).append (bytes);
  for (std::size_t size = known.size () + 1; size <= prefix.size (); ++size)
    if (refuted.count (std::string_view (prefix).substr (0, size)) != 0)
      return false;
  if (!doubts.prefix)
    doubts.prefix = prefix;
  return std::nullopt;
}

std::optional<std::size_t>
path::loaded_offset (tree value)
{
  if (TREE_CODE (value) != SSA_NAME)
    return std::nullopt;
  gimple *definition = SSA_NAME_DEF_STMT (value);
  if (auto *merge = dyn_cast<gphi *> (definition))
    {
      tree chosen = incoming (merge);
      return chosen != NULL_TREE ? loaded_offset (chosen) : std::nullopt;
    }
  const std::optional<address> place = as_integer_load (definition);
  return place ? offset_in_subject (definition, *place) : std::nullopt;
}

bool
path::is_about_subject (tree name)
{
  m_fuel = fuel_per_query;
  tree base = rebuild (decompose (name).base);
  return (base != NULL_TREE && operand_equal_p (base, m_subject.base, 0))
         || loaded_offset (name);
}

// Whether VALUE, if it is loaded from the subject, equals CONSTANT.
std::optional<bool>
path::load_equals (tree value, tree constant)
{
  const std::optional<std::size_t> offset = loaded_offset (value);
  if (!offset || TREE_CODE (constant) != INTEGER_CST
      || !int_fits_type_p (constant, TREE_TYPE (value)))
    return std::nullopt;
  const int size = int_size_in_bytes (TREE_TYPE (value));
  std::vector<unsigned char> bytes (size);
  if (native_encode_expr (fold_convert (TREE_TYPE (value), constant),
                          bytes.data (), size)
      != size)
    return std::nullopt;
  if (*offset == 0)
    seen.readable = std::max (seen.readable, bytes.size ());
  return has_at (*offset, std::string (bytes.begin (), bytes.end ()));
}

range
path::evaluate_call (gimple *statement)
{
  tree type = TREE_TYPE (gimple_call_lhs (statement));
  const std::optional<literal_call> call = as_literal_call (statement);
  const std::optional<std::size_t> offset
      = call ? offset_in_subject (statement, decompose (call->subject))
             : std::nullopt;
  if (!offset)
    return anything (type);
  tree limit = call->bound == NULL_TREE ? TYPE_MAX_VALUE (size_type_node)
                                        : only_value (evaluate (call->bound));
  const std::optional<std::string_view> bytes
      = tree_fits_uhwi_p (limit) ? call->wanted (tree_to_uhwi (limit))
                                 : std::nullopt;
  if (!bytes)
    return anything (type);

  calls_used[statement] = std::max (calls_used[statement], bytes->size ());
  if (*offset == 0)
    {
      std::size_t &size
          = call->by == comparer::by_memcmp ? seen.readable : seen.scannable;
      size = std::max (size, bytes->size ());
    }
  const std::optional<bool> equal = has_at (*offset, *bytes);
  if (!equal)
    return anything (type);
  range result = exactly (build_zero_cst (type));
  if (!*equal)
    result.invert ();
  return result;
}

// RIGHT is null for a unary operation.
range
path::evaluate_operation (tree_code code, tree type, tree left, tree right)
{
  if (!is_integral (left) || (right != NULL_TREE && !is_integral (right)))
    return anything (type);
  if (code == EQ_EXPR || code == NE_EXPR)
    if (const std::optional<bool> equal = load_equals (left, right))
      return exactly (
          constant_boolean_node (*equal == (code == EQ_EXPR), type));

  const doubt earlier = doubts;
  const range first = evaluate (left);
  const range second = right != NULL_TREE ? evaluate (right) : anything (type);
  // Knowing that strings differ does not say which comes first.
  if (code == LT_EXPR || code == LE_EXPR || code == GT_EXPR || code == GE_EXPR)
    doubts.prefix = earlier.prefix;
  range result;
  if (!fold_ranges (result, code, type, first, second) || result.undefined_p ())
    return anything (type);
  if (result.singleton_p ())
    doubts.about_length = earlier.about_length;
  return result;
}

range
path::evaluate_assignment (gassign *statement)
{
  tree name = gimple_assign_lhs (statement);
  tree type = TREE_TYPE (name);
  if (const std::optional<std::size_t> offset = loaded_offset (name))
    {
      const int size = int_size_in_bytes (type);
      if (size == 1 && *offset == known.size ())
        m_wants_next_byte = true;
      if (*offset + size > known.size ())
        return anything (type);
      return exactly (native_interpret_expr (
          type, reinterpret_cast<const unsigned char *> (&known[*offset]),
          size));
    }

  const tree_code code = gimple_assign_rhs_code (statement);
  if (code == SSA_NAME || code == INTEGER_CST)
    return evaluate (gimple_assign_rhs1 (statement));
  const gimple_rhs_class shape = gimple_assign_rhs_class (statement);
  if (shape != GIMPLE_UNARY_RHS && shape != GIMPLE_BINARY_RHS)
    return anything (type);
  return evaluate_operation (code, type, gimple_assign_rhs1 (statement),
                             gimple_assign_rhs2 (statement));
}

range
path::evaluate (tree value)
{
  if (TREE_CODE (value) == INTEGER_CST)
    return exactly (value);
  if (value == m_site.length)
    {
      doubts.about_length = doubts.about_length || !m_length.singleton_p ();
      return m_length;
    }
  if (TREE_CODE (value) == SSA_NAME && --m_fuel >= 0)
    {
      gimple *definition = SSA_NAME_DEF_STMT (value);
      if (auto *assignment = dyn_cast<gassign *> (definition))
        return evaluate_assignment (assignment);
      if (is_gimple_call (definition))
        return evaluate_call (definition);
      if (auto *merge = dyn_cast<gphi *> (definition))
        if (tree chosen = incoming (merge))
          return evaluate (chosen);
    }
  return anything (TREE_TYPE (value));
}

// Asks QUERY, which gives null if it cannot tell.  GCC merges tests of a byte
// into arithmetic, as in `c - 'a' <= 1'; to see through that, each value of the
// next byte is tried, and those with an unusual answer become doubts.
template <typename Query>
auto
path::decide (Query query)
{
  const auto ask = [&] {
    m_fuel = fuel_per_query;
    return query ();
  };
  m_wants_next_byte = false;
  const auto answer = ask ();
  using answer_type = std::remove_const_t<decltype (answer)>;
  if (answer != nullptr || doubts.prefix || doubts.about_length
      || !m_wants_next_byte)
    return answer;

  std::vector<std::pair<answer_type, std::string>> answers;
  std::map<answer_type, std::size_t> votes;
  for (unsigned byte = 0; byte <= UCHAR_MAX; ++byte)
    {
      known.push_back (static_cast<char> (byte));
      if (refuted.count (known) == 0)
        ++votes[answers.emplace_back (ask (), known).first];
      known.pop_back ();
    }
  doubts = {};
  for (const auto &[usual, count] : votes)
    if (usual != nullptr && count > most_unusual_bytes
        && answers.size () - count <= most_unusual_bytes)
      {
        for (const auto &[other, prefix] : answers)
          if (other != usual && !doubts.prefix)
            doubts.prefix = prefix;
        return doubts.prefix ? answer : usual;
      }
  return answer;
}

tree
path::constant (tree name)
{
  if (!is_integral (name))
    return NULL_TREE;
  tree value = decide ([&] { return only_value (evaluate (name)); });
  return value != NULL_TREE ? fold_convert (TREE_TYPE (name), value) : value;
}

edge
path::case_taken (gswitch *statement)
{
  tree type = TREE_TYPE (gimple_switch_index (statement));
  const range values = evaluate (gimple_switch_index (statement));
  for (unsigned i = 1; i < gimple_switch_num_labels (statement); ++i)
    {
      tree label = gimple_switch_label (statement, i);
      tree low = CASE_LOW (label);
      tree high = CASE_HIGH (label) != NULL_TREE ? CASE_HIGH (label) : low;
      if (!int_fits_type_p (low, type) || !int_fits_type_p (high, type))
        return nullptr;
      range common (type, wi::to_wide (fold_convert (type, low)),
                    wi::to_wide (fold_convert (type, high)));
      common.intersect (values);
      if (!common.undefined_p ())
        return common == values ? gimple_switch_edge (cfun, statement, i)
                                : nullptr;
    }
  return gimple_switch_default_edge (cfun, statement);
}

edge
path::branch_taken (basic_block block)
{
  gimple *last = gsi_stmt (gsi_last_nondebug_bb (block));
  return decide ([&] {
    if (auto *multiway = dyn_cast<gswitch *> (last))
      return case_taken (multiway);
    tree outcome = only_value (
        evaluate_operation (gimple_cond_code (last), boolean_type_node,
                            gimple_cond_lhs (last), gimple_cond_rhs (last)));
    return outcome != NULL_TREE ? find_taken_edge (block, outcome) : nullptr;
  });
}

} // namespace switchlower::strings
