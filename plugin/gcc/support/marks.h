// What a jump table that we planned carries with it, from its plan to the
// passes that finish it.

#ifndef SWITCHLOWER_GCC_SUPPORT_MARKS_H
#define SWITCHLOWER_GCC_SUPPORT_MARKS_H

#include "gcc/gcc_api.h"

namespace switchlower
{

void mark_planned (gswitch *stmt, bool threaded);
bool is_planned (const gswitch *stmt);
bool is_threaded (const gswitch *stmt);

// A switch that we made, planned or not, is no site of its own.
void mark_part_of_site (gswitch *stmt);
bool is_part_of_site (const gimple *stmt);

// The branches at LOCATION are those of a plan, whose site MAY_THREAD or not.
void mark_planned_tests (location_t location, bool may_thread);
bool has_planned_tests ();
bool is_planned_test (const rtx_insn *jump);
// Whether JUMP belongs to a site that rules `thread' out.
bool forbids_threading (const rtx_insn *jump);

// These two carry the marks of FN across its expansion into RTL.
void save_marks (function *fn);
void restore_marks (function *fn);

// These are about the RTL of the current function.
bool has_planned_jumps ();
bool has_threaded_jumps ();
bool is_threaded_jump (const rtx_insn *jump);

} // namespace switchlower

#endif
