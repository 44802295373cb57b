// Carries to the link whether an object was compiled with the plugin or with
// `off'.
//
// With -flto switches are lowered at link time, and GCC does not record plugins
// in its objects.  So each object's intermediate code carries a top-level asm
// that makes the assembler warn, and the plugin blanks it wherever it is
// present at link time.  A fat object has none, since it is made for other
// people to link.

#include "gcc/host/lto_guard.h"

#include "gcc/support/options.h"

namespace switchlower
{
namespace
{

// The local symbol keeps it to one warning, however many objects there are.
constexpr std::string_view reminder
    = ".ifndef .Lswitchlower_reminded\n"
      "\t.set .Lswitchlower_reminded, 1\n"
      "\t.warning \"switchlower did not run: with -flto, the link command "
      "needs the same -fplugin options as the compile commands\"\n"
      "\t.endif";

void
leave_word_for_link (void * /*event_data*/, void * /*user_data*/)
{
  if (!flag_generate_lto || in_lto_p)
    return;
  if (command_line_options ().off)
    {
      cgraph_node *node = nullptr;
      FOR_EACH_DEFINED_FUNCTION (node)
      turn_off (node->decl);
    }
  // An accelerator's assembler would get the reminder too, and not know it.
  else if (!flag_fat_lto_objects && !g->have_offload)
    symtab->finalize_toplevel_asm (
        build_string (reminder.size (), reminder.data ()));
}

// Runs after the intermediate code is written and before any machine code is.
void
blank_reminders (void * /*event_data*/, void * /*user_data*/)
{
  for (asm_node *node = symtab->first_asm_symbol (); node != nullptr;
       node = static_cast<asm_node *> (node->next))
    if (TREE_CODE (node->asm_str) == STRING_CST
        && TREE_STRING_POINTER (node->asm_str) == reminder)
      node->asm_str = build_string (0, "");
}

} // namespace

void
register_lto_guard (const char *plugin_name)
{
  register_callback (plugin_name, PLUGIN_ALL_IPA_PASSES_START,
                     leave_word_for_link, nullptr);
  register_callback (plugin_name, PLUGIN_ALL_IPA_PASSES_END, blank_reminders,
                     nullptr);
}

} // namespace switchlower
