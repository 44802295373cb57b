// What a chain costs as it is written, and what a matcher would, by the cost
// model.

#ifndef SWITCHLOWER_CORE_STRINGS_PRICE_H
#define SWITCHLOWER_CORE_STRINGS_PRICE_H

#include "core/cost/cost_model.h"
#include "core/strings/matcher.h"

namespace switchlower::strings
{

cost price_of (const chain &tests, const chain_facts &facts,
               const cost_model &model);
cost price_of (const matcher &code, const chain &tests,
               const chain_facts &facts, const cost_model &model);
// Up to its switch on the slot, for one subject.
cost price_of (const lookup &table, const cost_model &model);

} // namespace switchlower::strings

#endif
