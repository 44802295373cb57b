#include "gcc/loops/debug_notes.h"

namespace switchlower
{
namespace
{

bool
is_note (const rtx_insn *insn, insn_note kind)
{
  return NOTE_P (insn) && NOTE_KIND (insn) == kind;
}

bool
has_scopes ()
{
  return debug_info_level >= DINFO_LEVEL_NORMAL;
}

// A scope that declares nothing is dropped.  A debugger does not list a label
// among the variables, provided that it has an ADDRESS.
tree
add_scope (tree outer, rtx address)
{
  tree label = build_decl (UNKNOWN_LOCATION, LABEL_DECL,
                           get_identifier ("__dispatch"), void_type_node);
  DECL_CONTEXT (label) = current_function_decl;
  DECL_ARTIFICIAL (label) = 1;
  SET_DECL_RTL (label, address);
  tree scope = make_node (BLOCK);
  BLOCK_VARS (scope) = label;
  TREE_USED (scope) = 1;
  BLOCK_SUPERCONTEXT (scope) = outer;
  BLOCK_CHAIN (scope) = std::exchange (BLOCK_SUBBLOCKS (outer), scope);
  return scope;
}

} // namespace

bool
is_debug_note (const rtx_insn *insn)
{
  return is_note (insn, NOTE_INSN_BEGIN_STMT)
         || is_note (insn, NOTE_INSN_VAR_LOCATION);
}

rtx_insn *
copy_debug_note (rtx_insn *note, rtx_insn *after)
{
  rtx_note *copy
      = emit_note_after (static_cast<insn_note> (NOTE_KIND (note)), after);
  NOTE_DATA (copy) = NOTE_DATA (note);
  // The next instruction inherits this, and -fcompare-debug looks at it.
  set_block_for_insn (copy, BLOCK_FOR_INSN (after));
  return copy;
}

void
variable_places::read (const rtx_insn *insn)
{
  if (is_note (insn, NOTE_INSN_VAR_LOCATION))
    m_places[NOTE_VAR_LOCATION_DECL (insn)] = NOTE_VAR_LOCATION (insn);
}

void
variable_places::restore_after (rtx_insn *first, rtx_insn *last) const
{
  for (rtx_insn *insn = first; insn != last; insn = NEXT_INSN (insn))
    if (is_note (insn, NOTE_INSN_VAR_LOCATION))
      {
        tree variable = NOTE_VAR_LOCATION_DECL (insn);
        const auto before = m_places.find (variable);
        rtx_note *note = emit_note_after (NOTE_INSN_VAR_LOCATION, last);
        NOTE_VAR_LOCATION (note)
            = before != m_places.end ()
                  ? before->second
                  : gen_rtx_VAR_LOCATION (VOIDmode, variable, NULL_RTX,
                                          VAR_INIT_STATUS_INITIALIZED);
      }
}

void
give_own_scopes (rtx_insn *first, rtx_insn *last, rtx original)
{
  if (!has_scopes ())
    return;
  std::unordered_map<tree, tree> own;
  const auto moved = [&] (location_t location) {
    tree outer = LOCATION_BLOCK (location);
    if (outer == NULL_TREE)
      return location;
    tree &scope = own[outer];
    if (scope == NULL_TREE)
      scope = add_scope (outer, original);
    return set_block (location, scope);
  };
  for (rtx_insn *insn = first; insn != NEXT_INSN (last);
       insn = NEXT_INSN (insn))
    if (is_note (insn, NOTE_INSN_BEGIN_STMT))
      NOTE_MARKER_LOCATION (insn) = moved (NOTE_MARKER_LOCATION (insn));
    else if (INSN_P (insn))
      INSN_LOCATION (insn) = moved (INSN_LOCATION (insn));
}

// GCC finds the scope that holds two others by their numbers.
void
finish_scopes ()
{
  if (has_scopes ())
    number_blocks (current_function_decl);
}

void
rebind_variables (const std::vector<basic_block> &blocks, basic_block start,
                  const std::map<tree, tree> &successors, basic_block join)
{
  // By the variable's number, so that the output is always the same.
  std::map<int, std::pair<gimple *, tree>> binds;
  const auto note_binds = [&] (basic_block block) {
    for (auto at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
      if (gimple *stmt = gsi_stmt (at); gimple_debug_bind_p (stmt))
        {
          const auto next
              = successors.find (gimple_debug_bind_get_value (stmt));
          binds[static_cast<int> (DECL_UID (gimple_debug_bind_get_var (stmt)))]
              = { stmt, block == start && next != successors.end ()
                            ? next->second
                            : NULL_TREE };
        }
  };
  for (basic_block block : blocks)
    note_binds (block);
  note_binds (start);
  gimple_stmt_iterator last = gsi_last_bb (join);
  for (const auto &[number, bind] : binds)
    if (tree variable = gimple_debug_bind_get_var (bind.first);
        TREE_CODE (variable) != DEBUG_EXPR_DECL)
      gsi_insert_after (
          &last, gimple_build_debug_bind (variable, bind.second, bind.first),
          GSI_NEW_STMT);
}

} // namespace switchlower
