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

} // namespace

bool
only_forwards (basic_block block)
{
  return single_succ_p (block) && gimple_seq_empty_p (phi_nodes (block))
         && block->loop_father->header != block && empty_block_p (block);
}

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

unsigned
operator_of (const gimple *stmt)
{
  return gimple_assign_single_p (stmt) ? 0 : stmt->subcode;
}

std::optional<arm_shape>
read_shape (edge entry, const machine &cpu, const settings &options)
{
  arm_shape shape;
  shape.options = &options;
  basic_block block = entry->dest;
  shape.exit = entry;
  if (single_pred_p (block) || only_forwards (block))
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

} // namespace switchlower
