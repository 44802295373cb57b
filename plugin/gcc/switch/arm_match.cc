#include "gcc/switch/arm_match.h"

#include "gcc/switch/fields.h"

namespace switchlower
{
namespace
{

// The constant that makes STMT, which ends in a hole, give its first operand.
tree
neutral_constant (const gimple *stmt, const hole &last)
{
  tree type = TREE_TYPE (last.constant);
  if (!is_gimple_assign (stmt) || last.position != 2 || !INTEGRAL_TYPE_P (type)
      || TREE_CODE (gimple_assign_rhs1 (stmt)) != SSA_NAME
      || TYPE_PRECISION (type) == 1)
    return NULL_TREE;
  switch (gimple_assign_rhs_code (stmt))
    {
    case MULT_EXPR:
      return build_one_cst (type);
    case BIT_AND_EXPR:
      return build_all_ones_cst (type);
    case PLUS_EXPR:
    case MINUS_EXPR:
    case POINTER_PLUS_EXPR:
    case BIT_IOR_EXPR:
    case BIT_XOR_EXPR:
    case LSHIFT_EXPR:
    case RSHIFT_EXPR:
      return build_zero_cst (type);
    default:
      return NULL_TREE;
    }
}

// Whether values of the types A and B are the same bits in the same register.
bool
have_same_bits (tree a, tree b)
{
  const auto is_word = [] (tree type) {
    return (INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type))
           && TREE_CODE (type) != BOOLEAN_TYPE && !is_bit_precise (type)
           && type_has_mode_precision_p (type);
  };
  return is_word (a) && is_word (b) && TYPE_MODE (a) == TYPE_MODE (b);
}

// Whether NAME is loaded only to be stored, or compared for equality, so that
// neither its sign nor its being a pointer matters.
bool
is_only_bits (tree name)
{
  imm_use_iterator uses;
  use_operand_p use = nullptr;
  FOR_EACH_IMM_USE_FAST (use, uses, name)
    if (const gimple *user = USE_STMT (use); !is_gimple_debug (user))
      {
        const tree_code code = is_gimple_assign (user)
                                   ? gimple_assign_rhs_code (user)
                                   : ERROR_MARK;
        if (code != EQ_EXPR && code != NE_EXPR
            && !(code == SSA_NAME && gimple_store_p (user)
                 && gimple_assign_rhs1 (user) == name))
          return false;
      }
  return gimple_assign_load_p (SSA_NAME_DEF_STMT (name));
}

bool
can_stand_for (tree ours, tree theirs)
{
  return types_compatible_p (TREE_TYPE (ours), TREE_TYPE (theirs))
         || (have_same_bits (TREE_TYPE (ours), TREE_TYPE (theirs))
             && is_only_bits (ours) && is_only_bits (theirs));
}

// Pairs the statements of an arm with those of a model.
class matcher
{
public:
  matcher (const arm_shape &model, const arm_shape &arm)
      : m_model (model), m_arm (arm)
  {
  }

  bool
  pair (gimple *ours, gimple *theirs)
  {
    const std::size_t before = m_match.constants.size ();
    const std::size_t fields_before = m_match.other_fields.size ();
    bool same = alike (ours, theirs)
                && image (gimple_vuse (ours)) == gimple_vuse (theirs);
    tree result = gimple_get_lhs (ours);
    tree their_result = gimple_get_lhs (theirs);
    const bool defines = result != NULL_TREE && TREE_CODE (result) == SSA_NAME;
    if (defines)
      same = same && their_result != NULL_TREE
             && TREE_CODE (their_result) == SSA_NAME
             && can_stand_for (result, their_result);
    for (unsigned i = defines ? 1 : 0; same && i < gimple_num_ops (ours); ++i)
      same
          = pair_operands (ours, i, gimple_op (ours, i), gimple_op (theirs, i));
    if (!same)
      {
        m_match.constants.resize (before);
        m_match.other_fields.resize (fields_before);
        return false;
      }
    if (defines)
      m_images.emplace_back (result, their_result);
    if (gimple_vdef (ours) != NULL_TREE)
      m_images.emplace_back (gimple_vdef (ours), gimple_vdef (theirs));
    return true;
  }

  bool
  neutralise (gimple *ours, const machine &cpu)
  {
    const hole *next = next_hole ();
    tree neutral
        = next != nullptr && next->stmt == ours && next->field == NULL_TREE
              ? neutral_constant (ours, *next)
              : NULL_TREE;
    if (neutral == NULL_TREE)
      return false;
    m_match.constants.push_back (neutral);
    m_match.surplus_cycles += gimple_assign_rhs_code (ours) == MULT_EXPR
                                  ? cpu.multiply->latency
                                  : cpu.arithmetic.latency;
    m_images.emplace_back (gimple_assign_lhs (ours),
                           image (gimple_assign_rhs1 (ours)));
    return true;
  }

  std::optional<arm_match>
  finish ()
  {
    unsigned position = 0;
    if (m_model.exit != nullptr)
      for (auto i = gsi_start_phis (m_model.exit->dest); !gsi_end_p (i);
           gsi_next (&i))
        if (!pair_operands (nullptr, position++,
                            PHI_ARG_DEF_FROM_EDGE (i.phi (), m_model.exit),
                            PHI_ARG_DEF_FROM_EDGE (i.phi (), m_arm.exit)))
          return {};
    return std::move (m_match);
  }

private:
  static bool
  alike (gimple *a, gimple *b)
  {
    if (gimple_code (a) != gimple_code (b) || operator_of (a) != operator_of (b)
        || gimple_num_ops (a) != gimple_num_ops (b)
        || gimple_clobber_p (a) != gimple_clobber_p (b)
        || a->nontemporal_move != b->nontemporal_move
        || gimple_has_volatile_ops (a) != gimple_has_volatile_ops (b)
        || (gimple_vdef (a) == NULL_TREE) != (gimple_vdef (b) == NULL_TREE)
        || lookup_stmt_eh_lp (a) != lookup_stmt_eh_lp (b))
      return false;
    return !is_gimple_call (a)
           || gimple_call_fntype (a) == gimple_call_fntype (b);
  }

  const hole *
  next_hole () const
  {
    const std::size_t filled = m_match.constants.size ();
    return filled < m_model.holes.size () ? &m_model.holes[filled] : nullptr;
  }

  // What the arm has where the model has NAME.
  tree
  image (tree name) const
  {
    for (const auto &[ours, theirs] : m_images)
      if (ours == name)
        return theirs;
    return name;
  }

  // Memory must also be read through the same types, or the copy would alias
  // differently.
  static bool
  same_access (tree a, tree b)
  {
    if (!REFERENCE_CLASS_P (a))
      return true;
    ao_ref first;
    ao_ref second;
    ao_ref_init (&first, a);
    ao_ref_init (&second, b);
    return ao_ref_alias_set (&first) == ao_ref_alias_set (&second)
           && ao_ref_base_alias_set (&first) == ao_ref_base_alias_set (&second)
           && get_object_alignment (a) == get_object_alignment (b);
  }

  bool
  pair_fields (tree ours, tree theirs)
  {
    const bool same_type
        = types_compatible_p (TREE_TYPE (ours), TREE_TYPE (theirs));
    const std::optional<field_access> field = as_field (theirs);
    if (!field
        || !(same_type || have_same_bits (TREE_TYPE (ours), TREE_TYPE (theirs)))
        || (TREE_CODE (ours) == ADDR_EXPR) != (TREE_CODE (theirs) == ADDR_EXPR)
        || !operand_equal_p (field->object, image (as_field (ours)->object), 0))
      return false;
    if (!same_type || !is_same_operand (ours, theirs))
      m_match.other_fields.push_back (m_match.constants.size ());
    m_match.constants.push_back (field->offset);
    return true;
  }

  bool
  pair_operands (gimple *stmt, unsigned position, tree ours, tree theirs)
  {
    if (ours == NULL_TREE || theirs == NULL_TREE)
      return ours == theirs;
    if (TREE_CODE (ours) == SSA_NAME)
      return image (ours) == theirs;
    const hole *next = next_hole ();
    const bool is_hole
        = next != nullptr && next->stmt == stmt && next->position == position;
    if (is_hole && next->field != NULL_TREE)
      return pair_fields (ours, theirs);
    if (!types_compatible_p (TREE_TYPE (ours), TREE_TYPE (theirs)))
      return false;
    if (is_hole)
      {
        m_match.constants.push_back (theirs);
        return can_be_loaded (theirs, *m_arm.options);
      }
    return is_same_operand (ours, theirs);
  }

  bool
  is_same_operand (tree ours, tree theirs) const
  {
    tree renamed
        = with_names_replaced (ours, [this] (tree t) { return image (t); });
    return operand_equal_p (renamed, theirs, OEP_MATCH_SIDE_EFFECTS)
           && same_access (ours, theirs);
  }

  const arm_shape &m_model;
  const arm_shape &m_arm;
  std::vector<std::pair<tree, tree>> m_images;
  arm_match m_match;
};

} // namespace

std::optional<arm_match>
match_shape (const arm_shape &model, const arm_shape &arm, const machine &cpu)
{
  const auto successor = [] (const arm_shape &s) {
    return s.exit != nullptr ? s.exit->dest : nullptr;
  };
  if (successor (model) != successor (arm))
    return {};
  matcher pairs (model, arm);
  auto theirs = arm.statements.begin ();
  for (gimple *ours : model.statements)
    if (theirs != arm.statements.end () && pairs.pair (ours, *theirs))
      ++theirs;
    else if (!pairs.neutralise (ours, cpu))
      return {};
  if (theirs != arm.statements.end ())
    return {};
  return pairs.finish ();
}

} // namespace switchlower
