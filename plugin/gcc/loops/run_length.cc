// The source is about to read the byte at the cursor, and it reads the byte
// after each round that is skipped.  Every vector that is loaded here lies in a
// page that holds one of those bytes.
//
// Memcheck knows that the place of a mask's lowest set bit does not depend on
// the bits above it.  That the mask is then nonzero it knows only shortly after
// another branch, so elsewhere it is the place that is tested.  No branch tests
// a bound before the source would, since it may never have been initialised: at
// first it is merged into the mask.

#include "gcc/loops/run_length.h"

#include "gcc/loops/bounds.h"
#include "gcc/loops/guard.h"
#include "gcc/loops/vector_test.h"
#include "gcc/support/keys.h"
#include "gcc/support/scanning.h"

namespace switchlower::loops
{
namespace
{

// No system has smaller pages.
constexpr unsigned page_bytes = 4096;
// An end that is further off, such as a null one, may only mean that there is
// none.
constexpr std::int64_t farthest_end = std::int64_t{ 1 } << 30;
// Valgrind translates up to sixty instructions after a branch in one piece.  An
// operation on vectors takes at most three.
constexpr unsigned most_followed_operations = 12;

struct tested_vector
{
  tree address;
  // A bit for each of its bytes that ends a run.
  tree stops;
};

// Variables for the vector in which the last run ended.  Until there is one
// they hold one at address zero whose every byte stops, which can do no harm.
std::optional<tested_vector>
declare_kept (const scanner &loop)
{
  if (loop.quiet_from == nullptr)
    return {};
  const auto variable = [&] (const char *name, int value) {
    tree made = create_tmp_reg (integer_type (loop.address.bits), name);
    gimple_stmt_iterator at = gsi_after_labels (loop.quiet_from);
    gsi_insert_before (
        &at,
        gimple_build_assign (made, build_int_cst (TREE_TYPE (made), value)),
        GSI_SAME_STMT);
    return made;
  };
  return tested_vector{ variable ("vector", 0), variable ("stops", -1) };
}

std::vector<tree>
delimiters_of (builder &code, const scanner &loop)
{
  std::vector<tree> bytes;
  bytes.reserve (loop.effect.delimiters.size ());
  for (const linear &delimiter : loop.effect.delimiters)
    bytes.push_back (loop.sums.emit (code, delimiter));
  return bytes;
}

class run_finder
{
public:
  run_finder (builder &code, const scanner &loop, const skip_plan &planned,
              tree cursor)
      : m_code (code), m_loop (loop), m_planned (planned), m_cursor (cursor),
        m_word (TREE_TYPE (cursor)), m_kept (declare_kept (loop)),
        m_test (code, planned.test, delimiters_of (code, loop)),
        m_bounds (code, loop)
  {
  }

  tree length ();

private:
  // What each way into a block brings with it.
  using incoming = std::vector<std::pair<tree, basic_block>>;

  tree number (std::int64_t value) const;
  tree aligned (tree address);
  tree skew ();
  tree lanes_from (tree first, unsigned lanes);
  tree beyond (const std::vector<assumption> &bounds, unsigned lanes);
  tested_vector vector_holding ();
  tested_vector vector_holding (const tested_vector &kept);
  std::vector<assumption> require_room (basic_block otherwise);
  void finish (tree length, const tested_vector &last);
  void finish_or_go_on (tree stops, tree others, tree lanes,
                        const tested_vector &last);
  void start_at_cursor ();
  void start_aligned ();
  void go_on ();

  builder &m_code;
  const scanner &m_loop;
  const skip_plan &m_planned;
  tree m_cursor;
  tree m_word;
  std::optional<tested_vector> m_kept;
  vector_test m_test;
  bound_emitter m_bounds;

  // Where the run is longer than its first test.
  basic_block m_longer = nullptr;
  incoming m_passed;
  basic_block m_found = nullptr;
  incoming m_lengths;
  incoming m_last_addresses;
  incoming m_last_stops;
};

tree
run_finder::number (std::int64_t value) const
{
  return build_int_cst (m_word, value);
}

tree
run_finder::aligned (tree address)
{
  return m_code.operate (BIT_AND_EXPR, address, number (-int{ vector_bytes }));
}

tree
run_finder::skew ()
{
  return m_code.operate (BIT_AND_EXPR, m_cursor, vector_bytes - 1);
}

// The bits from FIRST up, or from LANES if that is less.
tree
run_finder::lanes_from (tree first, unsigned lanes)
{
  return m_code.operate (LSHIFT_EXPR, number (-1),
                         m_code.operate (MIN_EXPR, first, lanes));
}

// A bit for each of the first LANES bytes from the cursor that BOUNDS rule out.
// Higher bits mean nothing.
tree
run_finder::beyond (const std::vector<assumption> &bounds, unsigned lanes)
{
  tree mask = number (0);
  for (const assumption &bound : bounds)
    mask = m_code.operate (BIT_IOR_EXPR, mask,
                           lanes_from (m_bounds.rounds_allowed (bound), lanes));
  return mask;
}

tested_vector
run_finder::vector_holding ()
{
  tree address = aligned (m_cursor);
  return { address, m_test.stops_at (address, true) };
}

// The same, but KEPT if the cursor is still in that.
tested_vector
run_finder::vector_holding (const tested_vector &kept)
{
  const auto copy_of = [&] (tree variable) {
    gassign *copy = gimple_build_assign (make_ssa_name (m_word), variable);
    m_code.add (copy);
    return gimple_assign_lhs (copy);
  };
  const tested_vector last{ copy_of (kept.address), copy_of (kept.stops) };
  basic_block same = m_code.current ();
  basic_block other = m_code.new_block ();
  basic_block after = m_code.new_block ();
  m_code.branch ({ LT_EXPR, m_code.operate (MINUS_EXPR, m_cursor, last.address),
                   number (vector_bytes) },
                 { after, vector_bytes - 1 }, { other, 1 });
  m_code.move_to (other);
  const tested_vector fresh = vector_holding ();
  m_code.jump (after);
  m_code.move_to (after);
  return { m_code.merge ({ { last.address, same }, { fresh.address, other } }),
           m_code.merge ({ { last.stops, same }, { fresh.stops, other } }) };
}

// Goes on only if the first lanes lie within both the text and one page, since
// Memcheck objects to an unaligned load that leaves a heap block.  Gives the
// bounds that may still end the run in those lanes.
std::vector<assumption>
run_finder::require_room (basic_block otherwise)
{
  const int lanes = static_cast<int> (m_planned.first_lanes);
  const linear room = m_loop.end.value ().plus (m_loop.address, -1);
  std::int64_t needed = lanes;
  std::vector<assumption> others;
  for (const assumption &bound : m_loop.effect.bounds)
    if (const linear left = rounds_left (bound);
        left.bits == room.bits && left.factors == room.factors
        && (bound.code == NE_EXPR
            || bound.low.factors == m_loop.address.factors)
        && absu_hwi (left.plus (room, -1).constant) < vector_bytes)
      {
        needed = std::max (needed, lanes + room.plus (left, -1).constant);
        if (bound.code != NE_EXPR)
          require (m_code, m_bounds.holds_now (bound), nearly_sure, otherwise);
      }
    else
      others.push_back (bound);
  require (m_code,
           { LE_EXPR, m_bounds.distance (room.plus (-needed)),
             number (farthest_end) },
           nearly_sure, otherwise);
  require (m_code,
           { LE_EXPR, m_code.operate (BIT_AND_EXPR, m_cursor, page_bytes - 1),
             number (page_bytes - lanes) },
           nearly_sure, otherwise);
  return others;
}

void
run_finder::finish (tree length, const tested_vector &last)
{
  basic_block here = m_code.current ();
  m_lengths.emplace_back (length, here);
  m_last_addresses.emplace_back (last.address, here);
  m_last_stops.emplace_back (last.stops, here);
  m_code.jump (m_found);
}

// STOPS are those of as many LANES from the cursor, and OTHERS has the bit
// after them.  LAST is the last aligned vector that they cover to its end.
void
run_finder::finish_or_go_on (tree stops, tree others, tree lanes,
                             const tested_vector &last)
{
  tree lane
      = m_code.trailing_zeros (m_code.operate (BIT_IOR_EXPR, stops, others));
  m_passed.emplace_back (last.address, m_code.current ());
  require (m_code, { NE_EXPR, lane, lanes },
           2 * vector_bytes / std::max (m_planned.mean_run, 1.0), m_longer);
  finish (lane, last);
}

void
run_finder::start_at_cursor ()
{
  basic_block cramped = m_code.new_block ();
  const std::vector<assumption> bounds = require_room (cramped);
  tree stops = number (0);
  for (unsigned at = 0; at < m_planned.first_lanes; at += vector_bytes)
    stops = m_code.operate (
        BIT_IOR_EXPR, stops,
        m_code.operate (
            LSHIFT_EXPR,
            m_test.stops_at (m_code.operate (PLUS_EXPR, m_cursor, at), false),
            at));
  // The bit after them has to fit a constant of 32 bits.
  const unsigned lanes = std::min (m_planned.first_lanes, 31U);
  tree others = m_code.operate (BIT_IOR_EXPR, beyond (bounds, lanes),
                                number (-(std::int64_t{ 1 } << lanes)));
  tree last
      = aligned (m_code.operate (PLUS_EXPR, m_cursor, lanes - vector_bytes));
  finish_or_go_on (stops, others, number (lanes), { last, NULL_TREE });
  m_code.move_to (cramped);
}

void
run_finder::start_aligned ()
{
  const tested_vector first
      = m_kept ? vector_holding (*m_kept) : vector_holding ();
  tree shift = skew ();
  tree lanes = m_code.operate (MINUS_EXPR, number (vector_bytes), shift);
  tree others = m_code.operate (
      BIT_IOR_EXPR, beyond (m_loop.effect.bounds, vector_bytes),
      m_code.operate (RSHIFT_EXPR, number (1U << vector_bytes), shift));
  finish_or_go_on (m_code.operate (RSHIFT_EXPR, first.stops, shift), others,
                   lanes, first);
}

// By aligned vectors.  A round has been passed, so the source has tested all of
// its bounds.
void
run_finder::go_on ()
{
  m_code.move_to (m_longer);
  tree passed = m_code.merge (m_passed);
  tree allowed = m_bounds.rounds_allowed ();
  // This may wrap round, so addresses are only subtracted from it or equated.
  tree end = allowed != NULL_TREE
                 ? m_code.operate (PLUS_EXPR, m_cursor, allowed)
                 : NULL_TREE;
  tree final = end != NULL_TREE ? aligned (end) : NULL_TREE;

  constexpr double usual_vectors = 3;
  basic_block body = m_code.new_block ();
  basic_block done = m_code.new_block ();
  m_code.jump (body);
  body->count = body->count.apply_scale (usual_vectors, 1);
  m_code.move_to (body);
  tree previous = m_code.merge ({ { passed, m_longer } });
  tree address = m_code.operate (PLUS_EXPR, previous, vector_bytes);
  tree stops = m_test.stops_at (address, true);
  const profile_count rounds = body->count;
  const auto finish_at = [&] (tree lane) {
    finish (m_code.operate (PLUS_EXPR,
                            m_code.operate (MINUS_EXPR, address, m_cursor),
                            lane),
            { address, stops });
  };
  if (final != NULL_TREE)
    {
      basic_block open = m_code.new_block ();
      basic_block bounded = m_code.new_block ();
      m_code.branch ({ NE_EXPR, address, final }, { open, nearly_sure },
                     { bounded, 1 });
      m_code.move_to (bounded);
      finish_at (m_code.trailing_zeros (m_code.operate (
          BIT_IOR_EXPR, stops,
          m_code.operate (LSHIFT_EXPR, number (-1),
                          m_code.operate (MINUS_EXPR, end, address)))));
      m_code.move_to (open);
    }
  const auto first_stop = [&] {
    return m_code.trailing_zeros (
        m_code.operate (BIT_IOR_EXPR, stops, 1U << vector_bytes));
  };
  const bool follows_branch
      = final != NULL_TREE || m_planned.operations <= most_followed_operations;
  m_code.branch (follows_branch ? condition{ EQ_EXPR, stops, number (0) }
                                : condition{ EQ_EXPR, first_stop (),
                                             number (vector_bytes) },
                 { body, usual_vectors - 1 }, { done, 1 });
  body->count = rounds;
  add_phi_arg (as_a<gphi *> (SSA_NAME_DEF_STMT (previous)), address,
               find_edge (m_code.current (), body), UNKNOWN_LOCATION);
  m_code.move_to (done);
  finish_at (m_code.trailing_zeros (stops));
}

tree
run_finder::length ()
{
  const profile_count runs = m_code.current ()->count;
  m_longer = m_code.new_block ();
  m_found = m_code.new_block ();
  if (m_loop.problem.start == first_vector::unaligned)
    start_at_cursor ();
  start_aligned ();
  go_on ();

  m_code.move_to (m_found);
  m_found->count = runs;
  if (m_kept)
    {
      m_code.add (gimple_build_assign (m_kept->address,
                                       m_code.merge (m_last_addresses)));
      m_code.add (
          gimple_build_assign (m_kept->stops, m_code.merge (m_last_stops)));
    }
  return m_code.merge (m_lengths);
}

} // namespace

tree
emit_run_length (builder &code, const scanner &loop, const skip_plan &planned,
                 tree cursor)
{
  return run_finder (code, loop, planned, cursor).length ();
}

} // namespace switchlower::loops
