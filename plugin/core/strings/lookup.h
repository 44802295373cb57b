// Builds the cheapest lookup of a subject among some literals.

#ifndef SWITCHLOWER_CORE_STRINGS_LOOKUP_H
#define SWITCHLOWER_CORE_STRINGS_LOOKUP_H

#include "core/cost/cost_model.h"
#include "core/strings/matcher.h"

namespace switchlower::strings
{

// LITERALS are distinct and not empty, and their slots are yet to be chosen.
// The result lacks only its way out.
std::optional<lookup> make_lookup (std::vector<entry> literals, extent end,
                                   const chain_facts &facts,
                                   const cost_model &model, bool for_size);

// The subject of TABLE as 64-bit words that are read with no loop, no branch
// and no byte beyond its end.  They leave out the middle of a very long one.
std::vector<value> words_of_subject (const lookup &table);

} // namespace switchlower::strings

#endif
