#include "gcc/support/placement.h"

#include "gcc/support/options.h"

namespace switchlower
{
namespace
{

decltype (targetm.section_type_flags) stock_section_flags;
std::unordered_set<unsigned> placed_uids;

// All that shares a section must agree on its flags, so tables that go beside
// code count as code.
unsigned
flags_for_tables (const char *name, bool in_group)
{
  if (in_group)
    return SECTION_LINKONCE;
  if (std::string_view (name) == ".text")
    return SECTION_CODE;
  cgraph_node *node = nullptr;
  FOR_EACH_FUNCTION (node)
  if (const char *section = node->get_section ();
      section != nullptr && std::string_view (section) == name)
    return SECTION_CODE;
  return SECTION_NOTYPE;
}

unsigned
section_flags (tree decl, const char *name, int relocations)
{
  if (decl == NULL_TREE || !VAR_P (decl)
      || placed_uids.count (DECL_UID (decl)) == 0)
    return stock_section_flags (decl, name, relocations);
  return flags_for_tables (name, DECL_COMDAT_GROUP (decl) != NULL_TREE);
}

void
write_entry ([[maybe_unused]] rtx body, [[maybe_unused]] int position)
{
#ifdef ASM_OUTPUT_ADDR_VEC_ELT
  if (GET_CODE (body) == ADDR_VEC)
    ASM_OUTPUT_ADDR_VEC_ELT (
        asm_out_file,
        CODE_LABEL_NUMBER (XEXP (XVECEXP (body, 0, position), 0)));
#endif
#ifdef ASM_OUTPUT_ADDR_DIFF_ELT
  if (GET_CODE (body) == ADDR_DIFF_VEC)
    ASM_OUTPUT_ADDR_DIFF_ELT (
        asm_out_file, body,
        CODE_LABEL_NUMBER (XEXP (XVECEXP (body, 1, position), 0)),
        CODE_LABEL_NUMBER (XEXP (XEXP (body, 0), 0)));
#endif
}

void
write_jump_table (const rtx_insn *label, const rtx_jump_table_data *table)
{
  const std::string name = table_section ();
  const bool in_group = DECL_COMDAT_GROUP (current_function_decl) != NULL_TREE;
  switch_to_section (get_section (name.c_str (),
                                  flags_for_tables (name.c_str (), in_group),
                                  current_function_decl));
  assemble_align (GET_MODE_BITSIZE (table->get_data_mode ()));
  targetm.asm_out.internal_label (asm_out_file, "L", CODE_LABEL_NUMBER (label));
  for (int i = 0; i < GET_NUM_ELEM (table->get_labels ()); ++i)
    write_entry (PATTERN (table), i);
}

} // namespace

// Where the linker may drop the function, its tables must be able to go with
// it.
std::string
table_section ()
{
  std::string name = settings_for (current_function_decl).table_section;
  if (!name.empty ()
      && (flag_function_sections != 0
          || DECL_COMDAT_GROUP (current_function_decl) != NULL_TREE))
    name.append (".").append (targetm.strip_name_encoding (
        IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (current_function_decl))));
  return name;
}

void
place_table (tree decl)
{
  if (stock_section_flags == nullptr)
    stock_section_flags
        = std::exchange (targetm.section_type_flags, section_flags);
  placed_uids.insert (DECL_UID (decl));
  set_decl_section_name (decl, table_section ().c_str ());
}

// Some targets reach a table only by its place among the instructions.
bool
has_jump_tables_to_place (function *)
{
#ifdef JUMP_TABLES_IN_TEXT_SECTION
  if (JUMP_TABLES_IN_TEXT_SECTION)
    return false;
#endif
#ifdef ASM_OUTPUT_ADDR_DIFF_VEC
  // SPARC's assembler must be able to subtract the table's label from the
  // code's.
  if (flag_pic != 0)
    return false;
#endif
  return !table_section ().empty ();
}

// The code refers to a table by the number of its label, wherever that is.
void
place_jump_tables (function *)
{
  for (rtx_insn *insn = get_insns (), *next = nullptr; insn != nullptr;
       insn = next)
    {
      next = NEXT_INSN (insn);
      if (const auto *table = dyn_cast<rtx_jump_table_data *> (insn))
        {
          rtx_insn *label = PREV_INSN (insn);
          gcc_assert (LABEL_P (label));
          write_jump_table (label, table);
          remove_insn (label);
          remove_insn (insn);
          // -fcompare-debug prints the jump's label, but renumbers only those
          // that are still in the function.
          INSN_UID (label) = CODE_LABEL_NUMBER (label);
        }
    }
}

} // namespace switchlower
