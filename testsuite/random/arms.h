/* What the arms of a switch do.  */

#ifndef SWITCHLOWER_RANDOM_ARMS_H
#define SWITCHLOWER_RANDOM_ARMS_H

#include "index.h"

#include <optional>

namespace switchlower::random
{

/* Arms of one kind, with what must stand around their switch.  */
struct arm_family
{
  /* An arm whose first case value is KEY, sign-extended.  */
  std::function<code (u128 key)> arm;
  code before{};
  code after{};
  /* An integer that the arms set, and a value that one might give it.  */
  std::optional<index_variable> result{};
  u128 typical_result = 0;
};

/* Arms that have nothing in common.  */
arm_family unrelated_arms (function &f);

/* Arms that do the same operations on different constants.  */
arm_family similar_arms (function &f);

/* Arms that only give constants to one or more variables.  */
arm_family constant_arms (function &f);

} // namespace switchlower::random

#endif
