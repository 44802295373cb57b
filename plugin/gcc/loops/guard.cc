#include "gcc/loops/guard.h"

#include "gcc/support/keys.h"
#include "gcc/support/tables.h"

namespace switchlower::loops
{
namespace
{

// A table answers in half the time that a vector does.
condition
steps_on (builder &code, const byte_set &stops, tree byte)
{
  std::string table (byte_values, '\0');
  for (unsigned value = 0; value < byte_values; ++value)
    table[value] = stops[value] ? 1 : 0;
  tree entry = code.load (code.advance (address_of_bytes (table), byte), 1);
  return { EQ_EXPR, entry, build_zero_cst (TREE_TYPE (entry)) };
}

} // namespace

void
require (builder &code, const condition &holds, double odds,
         basic_block otherwise)
{
  basic_block next = code.new_block ();
  code.branch (holds, { next, odds }, { otherwise, 1 });
  code.move_to (next);
}

void
emit_guard (builder &code, const scanner &loop, const skip_plan &planned,
            tree cursor, basic_block unskipped)
{
  const auto first_byte = [&] (bool is_signed) {
    return code.load (code.convert (ptr_type_node, cursor),
                      integer_type (BITS_PER_UNIT, is_signed));
  };
  if (planned.test.in_words)
    require (code,
             { EQ_EXPR, code.operate (BIT_AND_EXPR, cursor, word_lanes - 1),
               build_zero_cst (TREE_TYPE (cursor)) },
             1.0 / (word_lanes - 1), unskipped);
  if (planned.requires_run)
    {
      tree byte = first_byte (false);
      require (code, steps_on (code, loop.problem.stops, byte),
               planned.mean_run, unskipped);
      for (const linear &delimiter : loop.effect.delimiters)
        require (code, { NE_EXPR, byte, loop.sums.emit (code, delimiter) },
                 planned.mean_run, unskipped);
    }
  if (const std::optional<lane_test> &stop = planned.repeated_stop)
    {
      // A jump adds little to a skip, and much to a stop in a row of them.
      constexpr double seldom = 0.25;
      tree byte = first_byte (true);
      require (code,
               { stop->compared == relation::equal ? NE_EXPR : GE_EXPR, byte,
                 build_int_cst (TREE_TYPE (byte), stop->constant) },
               seldom, unskipped);
    }
  if (const std::optional<mirror> &supposed = loop.supposed)
    require (code,
             { EQ_EXPR, loop.sums.emit (code, supposed->word),
               loop.sums.emit (code, supposed->value) },
             nearly_sure, unskipped);
}

} // namespace switchlower::loops
