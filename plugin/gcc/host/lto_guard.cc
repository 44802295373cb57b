// Warns when objects compiled with the plugin and -flto are linked without it.
//
// With -flto switches are lowered at link time, and GCC does not record plugins
// in its objects.  So each object's intermediate code carries a top-level asm
// that makes the assembler warn, and the plugin blanks it wherever it is
// present to see machine code generated: in a fat object, and at link time.

#include "gcc/host/lto_guard.h"

#include "gcc/gcc_api.h"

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
add_reminder (void * /*event_data*/, void * /*user_data*/)
{
  // An accelerator's assembler would get the reminder too, and not know it.
  if (flag_generate_lto && !in_lto_p && !g->have_offload)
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
  register_callback (plugin_name, PLUGIN_ALL_IPA_PASSES_START, add_reminder,
                     nullptr);
  register_callback (plugin_name, PLUGIN_ALL_IPA_PASSES_END, blank_reminders,
                     nullptr);
}

} // namespace switchlower
