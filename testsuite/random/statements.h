/* Switches, and the control flow around them.  */

#ifndef SWITCHLOWER_RANDOM_STATEMENTS_H
#define SWITCHLOWER_RANDOM_STATEMENTS_H

#include "index.h"

namespace switchlower::random
{

/* What surrounds a switch, and so what its arms may do.  */
struct scope
{
  bool in_loop = false;
  bool in_try = false;
  bool after_setjmp = false;
  bool is_state_machine = false; /* Arms assign the index.  */
  bool is_interpreter = false;   /* One arm returns.  */
  int depth = 0;
  const index_variable *outer = nullptr; /* Another switch's index or result. */
  u128 outer_value = 0;                  /* One that it may have here.  */
};

struct switch_statement
{
  code load;
  code dispatch;
  bool can_return; /* Some input reaches an interpreter's returning arm.  */
};

switch_statement random_switch (function &f, const scope &around);

/* A function's statements: a few switches, each in a random setting.  */
code random_body (function &f);

} // namespace switchlower::random

#endif
