// Each word is aligned, and the source reads its first byte.

#include "gcc/loops/word_run.h"

#include "gcc/loops/bounds.h"
#include "gcc/loops/guard.h"
#include "gcc/support/keys.h"

namespace switchlower::loops
{
namespace
{

// A one in each byte.
constexpr std::uint64_t ones = 0x01010101;
constexpr std::uint64_t top_bits = 0x80 * ones;

// Nonzero if WORD holds a stop.  Each of DELIMITERS has one in all its bytes.
tree
stops_in (builder &code, tree word, const word_test &test,
          const std::vector<tree> &delimiters)
{
  const auto either
      = [&] (tree a, tree b) { return code.operate (BIT_IOR_EXPR, a, b); };
  const auto but_not = [&] (tree a, tree b) {
    return code.operate (BIT_AND_EXPR, a,
                         code.operate (BIT_XOR_EXPR, b, 0xff * ones));
  };
  tree borrows = test.below != 0
                     ? code.operate (MINUS_EXPR, word, test.below * ones)
                     : build_zero_cst (TREE_TYPE (word));
  for (const std::uint8_t single : test.singles)
    borrows = either (
        borrows,
        code.operate (MINUS_EXPR,
                      code.operate (BIT_XOR_EXPR, word, single * ones), ones));
  tree flags
      = test.beyond_ascii ? either (borrows, word) : but_not (borrows, word);
  for (tree delimiter : delimiters)
    {
      tree difference = code.operate (BIT_XOR_EXPR, word, delimiter);
      flags
          = either (flags, but_not (code.operate (MINUS_EXPR, difference, ones),
                                    difference));
    }
  return code.operate (BIT_AND_EXPR, flags, top_bits);
}

} // namespace

tree
emit_word_run (builder &code, const scanner &loop, const word_test &test,
               tree cursor)
{
  tree type = integer_type (word_lanes * BITS_PER_UNIT);
  std::vector<tree> delimiters;
  delimiters.reserve (loop.effect.delimiters.size ());
  for (const linear &delimiter : loop.effect.delimiters)
    delimiters.push_back (code.operate (
        MULT_EXPR, code.convert (type, loop.sums.emit (code, delimiter)),
        ones));
  tree end = bound_emitter (code, loop).rounds_allowed (loop.effect.bounds);
  if (end != NULL_TREE)
    end = code.operate (
        PLUS_EXPR, cursor,
        code.operate (BIT_AND_EXPR, end,
                      build_int_cst (TREE_TYPE (end), -int{ word_lanes })));

  constexpr double usual_words = 8;
  basic_block before = code.current ();
  basic_block header = code.new_block ();
  basic_block done = code.new_block ();
  code.jump (header);
  header->count = before->count.apply_scale (usual_words, 1);
  code.move_to (header);
  tree address = code.merge ({ { cursor, before } });
  if (end != NULL_TREE)
    require (code, { NE_EXPR, address, end }, nearly_sure, done);
  tree word = code.load (code.convert (ptr_type_node, address), type);
  require (code,
           { EQ_EXPR, stops_in (code, word, test, delimiters),
             build_zero_cst (type) },
           usual_words - 1, done);
  tree next = code.operate (PLUS_EXPR, address, word_lanes);
  add_phi_arg (as_a<gphi *> (SSA_NAME_DEF_STMT (address)), next,
               code.leave (header), UNKNOWN_LOCATION);
  code.move_to (done);
  done->count = before->count;
  return code.operate (MINUS_EXPR, address, cursor);
}

} // namespace switchlower::loops
