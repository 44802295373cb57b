#include "core/cost/tuning.h"

#include "gcc/support/keys.h"
#include "gcc/support/scanning.h"
#include "gcc/target/target.h"

namespace switchlower
{
namespace
{

// For block frequencies only.
constexpr double usual_rounds = 6;

//   for (i = first; i != end; ++i) if (stops (i)) break;
//
// Gives the last I.
tree
counting_loop (builder &code, tree first, tree end,
               const std::function<condition (tree)> &stops)
{
  basic_block before = code.current ();
  basic_block header = code.new_block ();
  basic_block body = code.new_block ();
  basic_block latch = code.new_block ();
  basic_block after = code.new_block ();
  code.jump (header);
  const profile_count all_rounds = before->count.apply_scale (usual_rounds, 1);
  header->count = all_rounds;

  code.move_to (header);
  tree position = code.merge ({ { first, before } });
  const double going_on = 2 * usual_rounds - 1;
  code.branch ({ NE_EXPR, position, end }, { body, going_on }, { after, 1 });
  code.move_to (body);
  code.branch (stops (position), { after, 1 }, { latch, going_on - 1 });
  code.move_to (latch);
  tree next = code.operate (PLUS_EXPR, position, 1);
  add_phi_arg (as_a<gphi *> (SSA_NAME_DEF_STMT (position)), next,
               code.leave (header), UNKNOWN_LOCATION);
  code.move_to (after);
  return position;
}

tree
length_by_loop (builder &code, tree text, tree last)
{
  return counting_loop (
      code, build_zero_cst (size_type_node), last, [&] (tree position) {
        tree byte = code.load (code.advance (text, position), 1);
        return condition{ EQ_EXPR, byte, build_zero_cst (TREE_TYPE (byte)) };
      });
}

//   length += text[length] != 0, LAST times
tree
length_by_steps (builder &code, tree text, std::size_t last)
{
  tree length = build_zero_cst (size_type_node);
  for (; last > 0; --last)
    {
      tree byte = code.load (code.advance (text, length), 1);
      tree goes_on
          = code.test ({ NE_EXPR, byte, build_zero_cst (TREE_TYPE (byte)) });
      length = code.operate (PLUS_EXPR, length,
                             code.convert (size_type_node, goes_on));
    }
  return length;
}

// A bit for each NUL in the aligned vector at POINTER.
tree
nuls_at (builder &code, tree pointer)
{
  tree bytes = code.load (pointer, byte_vector_type ());
  tree zeros = build_zero_cst (TREE_TYPE (bytes));
  return code.convert (size_type_node,
                       mask_of (code, code.test ({ EQ_EXPR, bytes, zeros })));
}

// Where the first NUL is, but at most LAST, among the aligned vectors from the
// third at START on.
tree
far_end (builder &code, tree start, tree last)
{
  const auto nuls_of = [&] (tree vector) {
    return nuls_at (code, code.advance (start, code.operate (MULT_EXPR, vector,
                                                             vector_bytes)));
  };
  tree vector = counting_loop (
      code, build_int_cstu (size_type_node, 2),
      code.operate (TRUNC_DIV_EXPR, last, vector_bytes), [&] (tree each) {
        return condition{ NE_EXPR, nuls_of (each),
                          build_zero_cst (size_type_node) };
      });
  tree offset = code.operate (MULT_EXPR, vector, vector_bytes);
  tree room = code.operate (MIN_EXPR, code.operate (MINUS_EXPR, last, offset),
                            vector_bytes);
  tree beyond
      = code.operate (LSHIFT_EXPR, build_all_ones_cst (size_type_node), room);
  return code.operate (PLUS_EXPR, offset,
                       code.trailing_zeros (code.operate (
                           BIT_IOR_EXPR, nuls_of (vector), beyond)));
}

// Up to LIMIT, which is at most MOST.  The first two aligned vectors are read
// with no branch: if the text ends in the first, that is read again in place of
// the second.  Only the lowest bit of a mask is ever used, which Valgrind knows
// not to depend on the bytes after it.
//
// Each instruction that waits for the second vector holds up what follows.  So
// all that can be is computed before, and hidden, lest GCC reorder it.
tree
size_by_vectors (builder &code, tree text, tree limit, std::size_t most)
{
  const auto number
      = [] (std::uint64_t n) { return build_int_cstu (size_type_node, n); };
  const auto bits_from = [&] (tree bit) {
    return code.operate (LSHIFT_EXPR, build_all_ones_cst (size_type_node), bit);
  };
  tree skew = code.operate (BIT_AND_EXPR, code.convert (size_type_node, text),
                            vector_bytes - 1);
  tree start
      = code.operate (BIT_AND_EXPR, text,
                      build_int_cst (TREE_TYPE (text), -int{ vector_bytes }));
  tree first
      = code.operate (BIT_AND_EXPR, nuls_at (code, start), bits_from (skew));

  tree size_into_second
      = code.operate (MINUS_EXPR, number (vector_bytes + 1), skew);
  tree stops = first;
  if (TREE_CODE (limit) != INTEGER_CST || most <= vector_bytes)
    stops = code.operate (
        BIT_IOR_EXPR, first,
        code.hide (code.convert (
            size_type_node, code.test ({ LT_EXPR, limit, size_into_second }))));
  tree second = nuls_at (
      code, code.select (code.test ({ EQ_EXPR, stops, number (0) }),
                         code.advance (start, size_int (vector_bytes)), start));

  // In these masks, bit N is set if the text may end at the size N.
  constexpr unsigned beyond_both = 2 * vector_bytes + 1;
  tree before_text = code.operate (MINUS_EXPR, skew, 1);
  tree turn = code.operate (BIT_AND_EXPR, before_text,
                            TYPE_PRECISION (size_type_node) - 1);
  tree ends = code.hide (
      code.operate (BIT_IOR_EXPR, code.operate (RROTATE_EXPR, first, turn),
                    bits_from (most > beyond_both
                                   ? code.operate (MIN_EXPR, limit, beyond_both)
                                   : limit)));
  ends = code.operate (BIT_IOR_EXPR, ends,
                       code.operate (LSHIFT_EXPR, second, size_into_second));
  if (most <= vector_bytes + 2)
    return code.trailing_zeros (ends);

  // GCC tests a size by the mask that it comes from, which is there sooner.
  const bool fits_mask = most < TYPE_PRECISION (size_type_node);
  tree near = fits_mask ? ends : code.trailing_zeros (ends);
  tree within_both = code.hide (code.operate (
      RSHIFT_EXPR, number ((std::uint64_t{ 1 } << beyond_both) - 1), skew));
  basic_block found = code.current ();
  basic_block rest = code.new_block ();
  basic_block after = code.new_block ();
  constexpr double seldom = 0.05;
  code.branch (
      { EQ_EXPR, code.operate (BIT_AND_EXPR, ends, within_both), number (0) },
      { rest, seldom }, { after, 1 - seldom });
  code.move_to (rest);
  tree far = code.operate (
      MINUS_EXPR,
      far_end (code, start, code.operate (PLUS_EXPR, limit, before_text)),
      before_text);
  if (fits_mask)
    far = bits_from (far);
  basic_block found_later = code.jump (after)->src;
  code.move_to (after);
  tree either = code.merge ({ { near, found }, { far, found_later } });
  return fits_mask ? code.trailing_zeros (either) : either;
}

} // namespace

tree
byte_vector_type ()
{
  return TREE_VALUE (TYPE_ARG_TYPES (TREE_TYPE (byte_mask_function ())));
}

tree
mask_of (builder &code, tree matches)
{
  tree type = byte_vector_type ();
  tree bytes
      = code.select (matches, build_all_ones_cst (type), build_zero_cst (type));
  return code.convert (unsigned_type_node,
                       code.call (byte_mask_function (), { bytes }));
}

tree
text_size (builder &code, tree text, tree limit, std::size_t most,
           bool by_vectors)
{
  tree last = code.operate (MINUS_EXPR, limit, 1);
  const bool by_steps
      = TREE_CODE (limit) == INTEGER_CST && most <= tuning::stepped_size;
  tree size
      = by_vectors && !by_steps
            ? size_by_vectors (code, text, limit, most)
            : code.operate (PLUS_EXPR,
                            by_steps ? length_by_steps (code, text, most - 1)
                                     : length_by_loop (code, text, last),
                            1);
  if (TREE_CODE (size) == SSA_NAME)
    promise_range (size, wi::one (TYPE_PRECISION (size_type_node)),
                   wi::uhwi (most, TYPE_PRECISION (size_type_node)));
  return size;
}

tree
first_difference (builder &code, tree a, tree b, tree count)
{
  tree reached = counting_loop (
      code, build_zero_cst (TREE_TYPE (count)), count, [&] (tree position) {
        tree first = code.load (code.advance (a, position), 1);
        return condition{ NE_EXPR, first,
                          code.load (code.advance (b, position), 1) };
      });
  return code.operate (BIT_XOR_EXPR, reached, count);
}

} // namespace switchlower
