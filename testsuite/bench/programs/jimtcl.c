/* Has Jim Tcl take a register of companies apart and count its words.  */

#include "harness.h"

/* The interpreter in one file, which Jim ships to configure itself with.  */
#define JIM_BOOTSTRAP_LIB_ONLY
#include "jimsh0.c"

static const char script[]
    = "proc survey {text} {\n"
      "  set counts {}\n"
      "  set hash 0\n"
      "  foreach line [split $text \\n] {\n"
      "    set line [string trim $line]\n"
      "    if {[regexp {^([0-9A-F-]+) +\\(hex\\)\\s+(.*)$} $line - id name]} "
      "{\n"
      "      set line [format {%s %8s} $name $id]\n"
      "    }\n"
      "    foreach word [split $line] {\n"
      "      if {$word eq {} || [string match {[0-9]*} $word]} continue\n"
      "      dict incr counts [string tolower $word]\n"
      "      set hash [expr {($hash * 31 + [string length $word]) % 1000003}]\n"
      "    }\n"
      "  }\n"
      "  return \"$hash [lsort [dict keys $counts]]\"\n"
      "}\n"
      "survey $text\n";

void
process (const char *text, size_t size)
{
  Jim_Interp *jim = Jim_CreateInterp ();
  Jim_RegisterCoreCommands (jim);
  Jim_InitStaticExtensions (jim);
  Jim_SetVariableStrWithStr (jim, "text", text);
  int status = Jim_Eval (jim, script);
  const char *result = Jim_String (Jim_GetResult (jim));
  require (status == JIM_OK, result);
  mix_bytes (result, strlen (result));
  Jim_FreeInterp (jim);
}
