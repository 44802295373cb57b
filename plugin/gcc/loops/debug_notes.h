// Keeps the debugger right about instructions that are copied after GCC has
// worked out where statements begin and where variables are.

#ifndef SWITCHLOWER_GCC_LOOPS_DEBUG_NOTES_H
#define SWITCHLOWER_GCC_LOOPS_DEBUG_NOTES_H

#include <map>
#include <vector>

#include "gcc/gcc_api.h"

namespace switchlower
{

// Whether INSN says that a statement begins, or that a variable has moved.
bool is_debug_note (const rtx_insn *insn);
rtx_insn *copy_debug_note (rtx_insn *note, rtx_insn *after);

// Where the variables are, by the notes of a function as they are read in
// order.
class variable_places
{
public:
  void read (const rtx_insn *insn);
  // The code behind the copies from FIRST to LAST was described without them,
  // so this takes back what they say.
  void restore_after (rtx_insn *first, rtx_insn *last) const;

private:
  std::unordered_map<tree, rtx> m_places;
};

// A breakpoint on a line stops at one address in each scope, so this gives the
// statements among the copies from FIRST to LAST scopes of their own.  ORIGINAL
// is the label of the code that was copied.
void give_own_scopes (rtx_insn *first, rtx_insn *last, rtx original);
// Call this once all of a function's copies have theirs.
void finish_scopes ();

// Rounds of the loop of BLOCKS were skipped between the end of START and that
// of JOIN.  Each variable that START last bound to a name follows it to its
// successor, and the loop's other variables become unknown.
void rebind_variables (const std::vector<basic_block> &blocks,
                       basic_block start,
                       const std::map<tree, tree> &successors,
                       basic_block join);

} // namespace switchlower

#endif
