// From a proved plan to GIMPLE.  Nothing is decided here.

#ifndef SWITCHLOWER_GCC_SWITCH_EMIT_H
#define SWITCHLOWER_GCC_SWITCH_EMIT_H

#include "core/ir/plan.h"

#include "gcc/support/builder.h"
#include "gcc/switch/site.h"

namespace switchlower
{

// Replaces the switch of SITE.  Leaves empty and unreachable blocks for the CFG
// cleanup, and the loops to be fixed up.
void emit_plan (const switch_site &site, const node &root);

// Ends the compilation unless ROOT does what the switch STMT does.
void require_proof (const gswitch *stmt, const switch_problem &problem,
                    const node &root);

// Ends the current block in JUMP, by SLOT.  The block already has an edge to
// each of SUCCESSORS.
void emit_jump (builder &code, const jump_node &jump, tree slot,
                const std::vector<basic_block> &successors);

} // namespace switchlower

#endif
