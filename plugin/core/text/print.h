// A plan as text and as a picture.

#ifndef SWITCHLOWER_CORE_TEXT_PRINT_H
#define SWITCHLOWER_CORE_TEXT_PRINT_H

#include "core/ir/plan.h"

namespace switchlower
{

// One node a line, indented by depth, and then the tables.
std::string plan_text (const switch_problem &problem, const plan &whole);

// A Graphviz subgraph.  NUMBER tells it from the others in its file; TITLE may
// hold any bytes.  Only the likeliest parts of a large plan are drawn.
std::string plan_graph (const switch_problem &problem, const plan &whole,
                        const std::string &title, unsigned number);

// What stands around the subgraphs of a file.
std::string graph_opening ();
std::string graph_closing ();

} // namespace switchlower

#endif
