#include "gcc/switch/arm_shape.h"

#include "gcc/support/tables.h"
#include "gcc/switch/fields.h"

namespace switchlower
{
namespace
{

constexpr std::size_t longest_arm = 12;
constexpr std::size_t most_phis = 64;
constexpr int widest_column = 16;

bool
can_be_loaded (tree operand, const settings &options)
{
  if (operand == NULL_TREE || TREE_CODE (operand) == SSA_NAME)
    return false;
  tree type = TREE_TYPE (operand);
  if (TREE_CODE (operand) == REAL_CST)
    return true;
  // GCC stores the neighbouring constants of a struct as one vector.
  if (TREE_CODE (operand) == VECTOR_CST)
    return options.allows (lowering::structs) && !VECTOR_BOOLEAN_TYPE_P (type)
           && IN_RANGE (int_size_in_bytes (type), 1, widest_column);
  if (POINTER_TYPE_P (type))
    return TYPE_MODE (type) == TYPE_MODE (ptr_type_node)
           && ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (type)))
           && address_fits_table (operand, options.hides_values);
  return TREE_CODE (operand) == INTEGER_CST && INTEGRAL_TYPE_P (type)
         && TYPE_PRECISION (type) <= 64;
}

// Whether the statement stays about as cheap with variables for constants.
// Builtins may need theirs, and division by a variable is slow.
bool
takes_variables (const gimple *stmt, const machine &cpu)
{
  // Instructions on vectors often have their constants built in.
  for (unsigned i = 0; i < gimple_num_ops (stmt); ++i)
    if (tree operand = gimple_op (stmt, i); operand != NULL_TREE
                                            && TREE_CODE (operand) == VECTOR_CST
                                            && !gimple_assign_single_p (stmt))
      return false;
  if (is_gimple_call (stmt))
    {
      tree callee = gimple_call_fndecl (stmt);
      return callee == NULL_TREE || !fndecl_built_in_p (callee);
    }
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  const bool is_integer = INTEGRAL_TYPE_P (type);
  const bool fits_word = is_integer && TYPE_PRECISION (type) <= cpu.word_bits;
  const tree_code code = gimple_assign_rhs_code (stmt);
  switch (code)
    {
    case MULT_EXPR:
      return !is_integer
             || (fits_word && cpu.multiply && !TYPE_OVERFLOW_TRAPS (type));
    case LSHIFT_EXPR:
    case RSHIFT_EXPR:
    case LROTATE_EXPR:
    case RROTATE_EXPR:
      return fits_word;
    case PLUS_EXPR:
    case MINUS_EXPR:
    case POINTER_PLUS_EXPR:
    case BIT_AND_EXPR:
    case BIT_IOR_EXPR:
    case BIT_XOR_EXPR:
    case MIN_EXPR:
    case MAX_EXPR:
      return true;
    default:
      return gimple_assign_single_p (stmt)
             || TREE_CODE_CLASS (code) == tcc_comparison;
    }
}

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

// An assignment's operator or a call's flags.  For a copy, the operand says
// all.
unsigned
operator_of (const gimple *stmt)
{
  return gimple_assign_single_p (stmt) ? 0 : stmt->subcode;
}

bool
can_be_copied (gimple *stmt)
{
  if (const auto *call = dyn_cast<gcall *> (stmt))
    return !gimple_call_internal_p (call)
           && (gimple_call_flags (call) & ECF_RETURNS_TWICE) == 0
           && !gimple_call_must_tail_p (call);
  return is_gimple_assign (stmt);
}

bool
read_statements (basic_block block, std::vector<gimple *> &statements)
{
  for (auto i = gsi_start_bb (block); !gsi_end_p (i); gsi_next (&i))
    {
      gimple *stmt = gsi_stmt (i);
      if (const auto *label = dyn_cast<glabel *> (stmt))
        {
          tree decl = gimple_label_label (label);
          if (FORCED_LABEL (decl) || DECL_NONLOCAL (decl))
            return false;
        }
      else if (!is_gimple_debug (stmt) && gimple_code (stmt) != GIMPLE_PREDICT)
        {
          if (!can_be_copied (stmt) || statements.size () == longest_arm)
            return false;
          statements.push_back (stmt);
        }
    }
  return true;
}

bool
is_defined_in (tree name, basic_block block)
{
  return block != nullptr && TREE_CODE (name) == SSA_NAME
         && gimple_bb (SSA_NAME_DEF_STMT (name)) == block;
}

bool
mentions_name_from (tree operand, basic_block block)
{
  const auto find = [] (tree *t, int *, void *data) {
    return is_defined_in (*t, static_cast<basic_block> (data)) ? *t : NULL_TREE;
  };
  return walk_tree (&operand, find, block, nullptr) != NULL_TREE;
}

// The field that OPERAND names, if other arms of SHAPE may name others there.
// An offset that only a branch has checked could be used while the processor
// guesses.
std::optional<field_access>
open_field (const hole &operand, const arm_shape &shape)
{
  if (operand.stmt == nullptr || !gimple_assign_single_p (operand.stmt)
      || gimple_clobber_p (operand.stmt)
      || !shape.options->allows (lowering::fields)
      || shape.options->clamps_loads || cfun->can_throw_non_call_exceptions)
    return {};
  return as_field (operand.constant);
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
             && types_compatible_p (TREE_TYPE (result),
                                    TREE_TYPE (their_result));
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
    const std::optional<field_access> field = as_field (theirs);
    if (!field
        || (TREE_CODE (ours) == ADDR_EXPR) != (TREE_CODE (theirs) == ADDR_EXPR)
        || !operand_equal_p (field->object, image (as_field (ours)->object), 0))
      return false;
    if (!is_same_operand (ours, theirs))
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
    if (!types_compatible_p (TREE_TYPE (ours), TREE_TYPE (theirs)))
      return false;
    if (const hole *next = next_hole ();
        next != nullptr && next->stmt == stmt && next->position == position)
      {
        if (next->field != NULL_TREE)
          return pair_fields (ours, theirs);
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

std::optional<arm_shape>
read_shape (edge entry, const machine &cpu, const settings &options)
{
  arm_shape shape;
  shape.options = &options;
  basic_block block = entry->dest;
  shape.exit = entry;
  if (single_pred_p (block))
    {
      if (EDGE_COUNT (block->succs) > 1
          || !gimple_seq_empty_p (phi_nodes (block))
          || !read_statements (block, shape.statements))
        return {};
      shape.block = block;
      shape.exit = single_succ_p (block) ? single_succ_edge (block) : nullptr;
    }
  if (shape.exit != nullptr
      && ((shape.exit->flags & EDGE_COMPLEX) != 0
          || shape.exit->dest == EXIT_BLOCK_PTR_FOR_FN (cfun)))
    return {};

  inchash::hash hash;
  const auto add = [&] (const hole &operand, bool open) {
    if (open && can_be_loaded (operand.constant, options))
      shape.holes.push_back (operand);
    else if (const std::optional<field_access> field
             = open_field (operand, shape))
      {
        shape.holes.push_back ({ operand.stmt, operand.position, field->offset,
                                 operand.result, operand.constant });
        if (!is_defined_in (field->object, shape.block))
          inchash::add_expr (field->object, hash);
      }
    else if (operand.constant != NULL_TREE
             && !mentions_name_from (operand.constant, shape.block))
      inchash::add_expr (operand.constant, hash);
  };
  for (gimple *stmt : shape.statements)
    {
      const bool open = takes_variables (stmt, cpu);
      // A call's operands start with its result, its callee and its chain.
      const unsigned first_input = is_gimple_call (stmt) ? 3 : 1;
      hash.add_int (operator_of (stmt));
      for (unsigned i = 0; i < gimple_num_ops (stmt); ++i)
        add ({ stmt, i, gimple_op (stmt, i), gimple_get_lhs (stmt) },
             open && i >= first_input);
    }
  if (shape.exit != nullptr)
    {
      hash.add_int (shape.exit->dest->index);
      unsigned position = 0;
      for (auto i = gsi_start_phis (shape.exit->dest); !gsi_end_p (i);
           gsi_next (&i))
        {
          // Such a name must share its place with its PHI's arguments.
          tree result = gimple_phi_result (i.phi ());
          if (position == most_phis || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (result))
            return {};
          add ({ nullptr, position++,
                 PHI_ARG_DEF_FROM_EDGE (i.phi (), shape.exit), result },
               true);
        }
    }
  shape.hash = hash.end ();
  return shape;
}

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
