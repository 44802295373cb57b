#include "gcc/loops/guard.h"

#include "gcc/loops/bounds.h"
#include "gcc/support/keys.h"
#include "gcc/support/tables.h"

namespace switchlower::loops
{
namespace
{

// No system has smaller pages.
constexpr unsigned page_bytes = 4096;

// In the source's order, so that nothing is read or tested that it would not.
void
require_run (builder &code, const scanner &loop, const skip_plan &planned,
             tree byte, basic_block unskipped)
{
  require (code, is_among (code, ~loop.problem.stops, byte), planned.mean_run,
           unskipped);
  const std::vector<linear> &delimiters = loop.effect.delimiters;
  std::size_t tested = 0;
  const auto test_delimiters = [&] (std::size_t count) {
    for (; tested < count; ++tested)
      require (code,
               { NE_EXPR, byte, loop.sums.emit (code, delimiters[tested]) },
               planned.mean_run, unskipped);
  };
  bound_emitter bounds (code, loop);
  for (const auto &[fact, is_bound] : loop.effect.checks)
    {
      test_delimiters (fact.delimiters);
      if (is_bound && fact.is_remote)
        bounds.require_rounds (fact, planned.first_lanes, unskipped);
      else
        require (code, bounds.holds_now (fact), nearly_sure, unskipped);
    }
  test_delimiters (delimiters.size ());
}

} // namespace

// A table answers in half the time that a vector does.
condition
is_among (builder &code, const byte_set &bytes, tree byte)
{
  std::string table (byte_values, '\0');
  for (unsigned value = 0; value < byte_values; ++value)
    table[value] = bytes[value] ? 0 : 1;
  tree entry = code.load (code.advance (address_of_bytes (table), byte), 1);
  return { EQ_EXPR, entry, build_zero_cst (TREE_TYPE (entry)) };
}

void
require (builder &code, const condition &holds, double odds,
         basic_block otherwise)
{
  basic_block next = code.new_block ();
  code.branch (holds, { next, odds }, { otherwise, 1 });
  code.move_to (next);
}

void
require_page (builder &code, tree address, unsigned lanes,
              basic_block otherwise)
{
  require (code,
           { LE_EXPR, code.operate (BIT_AND_EXPR, address, page_bytes - 1),
             build_int_cst (TREE_TYPE (address), page_bytes - lanes) },
           nearly_sure, otherwise);
}

void
emit_guard (builder &code, const scanner &loop, const skip_plan &planned,
            tree cursor, basic_block unskipped)
{
  const auto first_byte = [&] (bool is_signed) {
    tree type = integer_type (BITS_PER_UNIT, is_signed);
    return loop.entry != nullptr
               ? code.convert (type, gimple_assign_lhs (loop.load))
               : code.load (code.convert (ptr_type_node, cursor), type);
  };
  if (planned.test.in_words)
    require (code,
             { EQ_EXPR, code.operate (BIT_AND_EXPR, cursor, word_lanes - 1),
               build_zero_cst (TREE_TYPE (cursor)) },
             1.0 / (word_lanes - 1), unskipped);
  if (planned.requires_run)
    require_run (code, loop, planned, first_byte (false), unskipped);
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
