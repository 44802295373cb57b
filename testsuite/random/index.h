/* The index of a switch: a variable, and what is done to it on the way.  */

#ifndef SWITCHLOWER_RANDOM_INDEX_H
#define SWITCHLOWER_RANDOM_INDEX_H

#include "keys.h"

namespace switchlower::random
{

struct index_variable
{
  integer_type type;
  std::size_t place; /* In machine::variables.  */
  std::string lvalue;
  bool is_standard; /* Not a bit-field, bool, enum or _BitInt.  */
  bool truncates;   /* Assigning it drops the bits that do not fit.  */

  /* Reads the next of INPUTS from the tape.  */
  code load (const std::shared_ptr<probes> &inputs) const;
  code assign (u128 value) const;
};

index_variable random_variable (function &f, unsigned least_bits);

/* A statement that GCC folds if it believes VARIABLE's range to be narrower
   than it is.  It looks at the surroundings of the value TYPICAL.  */
code range_use (dice &choose, const index_variable &variable, u128 typical);

/* What stands between the variable and the switch.  These give the compiler
   known bits and ranges that fit the cases closely.  */
struct index_expression
{
  std::string source;
  std::function<u128 (u128)> apply = [] (u128 value) { return value; };
  /* A value of the variable that gives this index, if one does.  */
  std::function<u128 (u128)> undo = [] (u128 value) { return value; };
  std::string guard{};
  std::function<bool (u128)> admits = [] (u128) { return true; };
  /* The index has bits above the model's 128.  A flag on the tape gives them a
     value that no label has.  */
  bool can_stray = false;
  std::string label_prefix{};
};

index_expression random_expression (function &f, const index_variable &variable,
                                    const std::vector<case_range> &cases);

} // namespace switchlower::random

#endif
