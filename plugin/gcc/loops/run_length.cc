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
  tree beyond (std::vector<assumption> bounds, unsigned lanes);
  tested_vector vector_holding ();
  tested_vector vector_holding (const tested_vector &last);
  tested_vector read_kept (const tested_vector &kept);
  void finish (tree length, const tested_vector &last);
  tree length_to (tree address, tree lane);
  void finish_or_go_on (tree stops, tree others, tree lanes,
                        const tested_vector &last);
  void start_at_cursor ();
  void start_in_window (const tested_vector &last);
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

  // What is kept if the run does not end in a window.
  std::optional<tested_vector> m_window;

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
run_finder::beyond (std::vector<assumption> bounds, unsigned lanes)
{
  const std::vector<assumption> &distant = m_loop.distant_bounds;
  const auto is_distant = [&] (const assumption &bound) {
    return std::count (distant.begin (), distant.end (), bound) > 0;
  };
  bounds.erase (std::remove_if (bounds.begin (), bounds.end (), is_distant),
                bounds.end ());
  // By state they have all been tested, so none can spoil the least.
  if (m_loop.by_state && !bounds.empty ())
    return lanes_from (m_bounds.rounds_allowed (bounds), lanes);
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

tested_vector
run_finder::read_kept (const tested_vector &kept)
{
  const auto copy_of = [&] (tree variable) {
    gassign *copy = gimple_build_assign (make_ssa_name (m_word), variable);
    m_code.add (copy);
    return gimple_assign_lhs (copy);
  };
  return { copy_of (kept.address), copy_of (kept.stops) };
}

// That of the cursor, which may still be LAST.
tested_vector
run_finder::vector_holding (const tested_vector &last)
{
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

tree
run_finder::length_to (tree address, tree lane)
{
  return m_code.operate (PLUS_EXPR,
                         m_code.operate (MINUS_EXPR, address, m_cursor), lane);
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
  finish (lane, m_window.value_or (last));
}

void
run_finder::start_at_cursor ()
{
  basic_block cramped = m_code.new_block ();
  m_bounds.require_room (m_planned.first_lanes, cramped);
  require_page (m_code, m_cursor, m_planned.first_lanes, cramped);
  std::vector<assumption> bounds;
  for (const assumption &bound : m_loop.effect.bounds)
    if (!is_at_end (bound, m_loop))
      bounds.push_back (bound);
  tree stops = m_test.stops_from (m_cursor, m_planned.first_lanes);
  // The bit after them has to fit a constant of 32 bits.
  const unsigned lanes = std::min (m_planned.first_lanes, 31U);
  const bool has_last_bit
      = m_test.is_inverted () && lanes == m_planned.first_lanes;
  tree others = m_code.operate (
      BIT_IOR_EXPR, beyond (bounds, lanes),
      number (has_last_bit ? 0 : -(std::int64_t{ 1 } << lanes)));
  tree last
      = aligned (m_code.operate (PLUS_EXPR, m_cursor, lanes - vector_bytes));
  finish_or_go_on (stops, others, number (lanes), { last, NULL_TREE });
  m_code.move_to (cramped);
}

// A window has a lane for each bit of a word.  All but the first are aligned to
// their size, so that their loads need not wait for the cursor.
void
run_finder::start_in_window (const tested_vector &last)
{
  const unsigned lanes = TYPE_PRECISION (m_word);
  basic_block cramped = m_code.new_block ();
  basic_block spent = m_code.new_block ();
  basic_block fresh = m_code.new_block ();
  basic_block body = m_code.new_block ();
  basic_block open = m_code.new_block ();
  basic_block closing = m_code.new_block ();
  basic_block found = m_code.new_block ();
  tree slack = m_bounds.require_room (lanes, cramped);
  const auto after = [&] (tree address) {
    return m_code.operate (BIT_AND_EXPR,
                           m_code.operate (PLUS_EXPR, address, lanes),
                           number (-std::int64_t{ lanes }));
  };
  const auto fits = [&] (tree address) {
    return condition{ LE_EXPR, m_code.operate (MINUS_EXPR, address, m_cursor),
                      slack };
  };
  const double runs_in_window = lanes / (m_planned.mean_run + 1);
  tree offset = m_code.operate (MINUS_EXPR, m_cursor, last.address);
  require (m_code, { LT_EXPR, offset, number (lanes) }, nearly_sure, fresh);
  tree rest = m_code.operate (RSHIFT_EXPR, last.stops, offset);
  require (m_code, { NE_EXPR, rest, number (0) }, runs_in_window, spent);
  finish (m_code.trailing_zeros (rest), last);

  m_code.move_to (spent);
  tree next = after (last.address);
  m_code.branch (fits (next), { body, nearly_sure }, { fresh, 1 });
  m_code.move_to (fresh);
  require_page (m_code, m_cursor, lanes, cramped);
  basic_block anew = m_code.jump (body)->src;

  m_code.move_to (body);
  const profile_count windows = body->count;
  tree address = m_code.merge ({ { next, spent }, { m_cursor, anew } });
  tree stops = m_test.stops_from (address, lanes);
  tree following = after (address);
  m_code.branch (fits (following), { open, nearly_sure }, { closing, 1 });
  const condition is_empty{ EQ_EXPR, stops, number (0) };
  m_code.move_to (open);
  m_code.branch (is_empty, { body, 1 }, { found, runs_in_window });
  body->count = windows;
  add_phi_arg (as_a<gphi *> (SSA_NAME_DEF_STMT (address)), following,
               find_edge (open, body), UNKNOWN_LOCATION);
  m_code.move_to (closing);
  m_passed.emplace_back (m_code.operate (MINUS_EXPR, following, vector_bytes),
                         closing);
  m_code.branch (is_empty, { m_longer, 1 }, { found, runs_in_window });
  m_code.move_to (found);
  finish (length_to (address, m_code.trailing_zeros (stops)),
          { address, stops });
  m_code.move_to (cramped);
}

void
run_finder::start_aligned ()
{
  const tested_vector first = m_kept && !m_window
                                  ? vector_holding (read_kept (*m_kept))
                                  : vector_holding ();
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
  tree allowed = m_bounds.rounds_allowed (m_loop.effect.bounds);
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
    finish (length_to (address, lane),
            m_window.value_or (tested_vector{ address, stops }));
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
  if (m_kept && m_loop.problem.keeps_window)
    start_in_window (m_window.emplace (read_kept (*m_kept)));
  else if (m_loop.problem.start == first_vector::unaligned)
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
