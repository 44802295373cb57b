// The source is about to read the byte at the cursor, and it reads the byte
// after each round that is skipped.  Every vector that is loaded here holds one
// of those bytes and lies within one page, so it touches no page that the
// source would not.

#include "gcc/loops/emit.h"

#include "gcc/loops/debug_notes.h"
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
// As odds, for the layout of the blocks.
constexpr double nearly_sure = 50;

struct tested_vector
{
  tree address;
  // A bit for each of its bytes that ends a run.
  tree stops;
};

class skip_emitter
{
public:
  skip_emitter (const scanner &loop, const skip_plan &planned,
                std::optional<tested_vector> kept, basic_block head)
      : m_loop (loop), m_planned (planned),
        m_code (head, gimple_location (loop.load)),
        m_word (integer_type (loop.address.bits)), m_kept (kept)
  {
  }

  void run (basic_block rest);

private:
  tree sum (const linear &value);
  tree number (std::int64_t value) const;
  tree aligned (tree address);
  tree pointer (tree address);
  tree splat (tree byte);
  tree stops_at (tree address, bool is_aligned = true);
  tree rounds_allowed (const assumption &bound);
  tree end_of_run (tree cursor);
  tested_vector vector_holding (tree cursor);
  tested_vector vector_holding (tree cursor, const tested_vector &kept);
  tree last_lane (const tested_vector &vector, tree end);
  void require (const condition &holds, double odds, basic_block otherwise);
  void require_room (tree cursor, basic_block otherwise);
  void require_run (tree cursor, basic_block otherwise);
  tree length_of_run (tree cursor);
  tree stepped (tree start, std::int64_t step, tree rounds);
  void write (tree address, tree value);
  void move_pieces (tree from, tree to, tree type,
                    const std::vector<tree> &offsets);
  void copy_run (tree from, tree to, tree length, basic_block after);
  void make_stores (tree cursor, tree length);
  void update_variables (tree length);

  const scanner &m_loop;
  const skip_plan &m_planned;
  builder m_code;
  // The block of the load, as far as the load.
  basic_block m_start = nullptr;
  tree m_word;
  std::optional<tested_vector> m_kept;
  std::vector<tree> m_delimiters;
};

tree
skip_emitter::sum (const linear &value)
{
  return m_loop.sums.emit (m_code, value);
}

tree
skip_emitter::number (std::int64_t value) const
{
  return build_int_cst (m_word, value);
}

tree
skip_emitter::aligned (tree address)
{
  return m_code.operate (BIT_AND_EXPR, address, number (-int{ vector_bytes }));
}

tree
skip_emitter::pointer (tree address)
{
  return m_code.convert (ptr_type_node, address);
}

tree
lanes_type (bool is_signed)
{
  return build_vector_type (integer_type (BITS_PER_UNIT, is_signed),
                            vector_bytes);
}

tree
unaligned (tree type)
{
  return build_aligned_type (type, BITS_PER_UNIT);
}

tree
lanes_of (int value, bool is_signed)
{
  tree type = lanes_type (is_signed);
  return build_vector_from_val (type, build_int_cst (TREE_TYPE (type), value));
}

tree
skip_emitter::splat (tree byte)
{
  return m_code.compute (build_vector_from_val (lanes_type (false), byte));
}

tree
skip_emitter::stops_at (tree address, bool is_aligned)
{
  tree bytes = m_code.load (pointer (address),
                            is_aligned ? lanes_type (false)
                                       : unaligned (lanes_type (false)));
  const auto any_of = [&] (const std::vector<tree> &matches) {
    tree any = NULL_TREE;
    for (tree match : matches)
      any = any != NULL_TREE ? m_code.operate (BIT_IOR_EXPR, any, match)
                             : match;
    return any != NULL_TREE ? m_code.convert (m_word, mask_of (m_code, any))
                            : number (0);
  };
  std::vector<tree> terms;
  for (const lane_test &term : m_planned.test.terms)
    {
      tree lanes = m_code.operate (
          PLUS_EXPR,
          m_code.operate (BIT_IOR_EXPR, bytes, lanes_of (term.folded, false)),
          lanes_of (term.added, false));
      terms.push_back (
          m_code.test ({ term.compared == relation::equal  ? EQ_EXPR
                         : term.compared == relation::less ? LT_EXPR
                                                           : GT_EXPR,
                         m_code.compute (build1 (VIEW_CONVERT_EXPR,
                                                 lanes_type (true), lanes)),
                         lanes_of (term.constant, true) }));
    }
  tree unlisted = number (0);
  if (m_planned.test.inverted)
    unlisted = m_code.operate (BIT_XOR_EXPR, any_of (std::exchange (terms, {})),
                               (1U << vector_bytes) - 1);
  for (tree delimiter : m_delimiters)
    terms.push_back (m_code.test ({ EQ_EXPR, bytes, delimiter }));
  return m_code.operate (BIT_IOR_EXPR, unlisted, any_of (terms));
}

// It may come out too low, which only leaves more to the source's loop.
tree
skip_emitter::rounds_allowed (const assumption &bound)
{
  tree type = integer_type (bound.low.bits, bound.sign == SIGNED);
  tree rounds = sum (
      bound.high.plus (bound.low, -1).plus (bound.code == LE_EXPR ? 1 : 0));
  if (bound.code != NE_EXPR)
    rounds = m_code.select (
        m_code.test ({ bound.code, m_code.convert (type, sum (bound.low)),
                       m_code.convert (type, sum (bound.high)) }),
        rounds, build_zero_cst (TREE_TYPE (rounds)));
  return m_code.convert (m_word, rounds);
}

// The address at which the bounds end the run, or null.
tree
skip_emitter::end_of_run (tree cursor)
{
  if (m_loop.effect.bounds.empty ())
    return NULL_TREE;
  // A bound such as SIZE_MAX must not wrap round into the first vector.
  tree allowed = number (farthest_end);
  for (const assumption &bound : m_loop.effect.bounds)
    allowed = m_code.operate (MIN_EXPR, rounds_allowed (bound), allowed);
  return m_code.operate (PLUS_EXPR, cursor, allowed);
}

tested_vector
skip_emitter::vector_holding (tree cursor)
{
  tree address = aligned (cursor);
  return { address, stops_at (address) };
}

// The same, but KEPT if the cursor is still in that.
tested_vector
skip_emitter::vector_holding (tree cursor, const tested_vector &kept)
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
  m_code.branch ({ LT_EXPR, m_code.operate (MINUS_EXPR, cursor, last.address),
                   number (vector_bytes) },
                 { after, vector_bytes - 1 }, { other, 1 });
  m_code.move_to (other);
  const tested_vector fresh = vector_holding (cursor);
  m_code.jump (after);
  m_code.move_to (after);
  return { m_code.merge ({ { last.address, same }, { fresh.address, other } }),
           m_code.merge ({ { last.stops, same }, { fresh.stops, other } }) };
}

// The lane in which the run ends, or the number of lanes.  Only the lowest set
// bit decides, and END sets one, so nothing depends on a byte that the source
// would not read.
tree
skip_emitter::last_lane (const tested_vector &vector, tree end)
{
  tree limit = number (vector_bytes);
  if (end != NULL_TREE)
    limit = m_code.operate (
        MIN_EXPR, m_code.operate (MINUS_EXPR, end, vector.address), limit);
  return m_code.trailing_zeros (
      m_code.operate (BIT_IOR_EXPR, vector.stops,
                      m_code.operate (LSHIFT_EXPR, number (1), limit)));
}

// Goes on in a new block, at these ODDS.
void
skip_emitter::require (const condition &holds, double odds,
                       basic_block otherwise)
{
  basic_block next = m_code.new_block ();
  m_code.branch (holds, { next, odds }, { otherwise, 1 });
  m_code.move_to (next);
}

// Goes on only if the vector at CURSOR lies within both the text and one page.
// Memcheck objects to an unaligned load that leaves a heap block.
void
skip_emitter::require_room (tree cursor, basic_block otherwise)
{
  if (const std::optional<linear> &end = m_loop.end)
    require ({ LE_EXPR,
               sum (end->plus (m_loop.address, -1).plus (-int{ vector_bytes })),
               number (farthest_end) },
             nearly_sure, otherwise);
  require ({ LE_EXPR, m_code.operate (BIT_AND_EXPR, cursor, page_bytes - 1),
             number (page_bytes - vector_bytes) },
           nearly_sure, otherwise);
}

tree
skip_emitter::length_of_run (tree cursor)
{
  tree end = end_of_run (cursor);
  const profile_count runs = m_code.current ()->count;
  basic_block body = m_code.new_block ();
  basic_block after = m_code.new_block ();

  // What each way into BODY and AFTER brings with it.
  using incoming = std::vector<std::pair<tree, basic_block>>;
  incoming passed;
  incoming addresses;
  incoming masks;
  incoming lengths;
  const auto finish_or_go_on = [&] (const tested_vector &vector, tree wanted,
                                    tree cleared) {
    tree lane = last_lane (
        { vector.address, m_code.operate (BIT_AND_EXPR, vector.stops, wanted) },
        end);
    basic_block here = m_code.current ();
    passed.emplace_back (cleared, here);
    addresses.emplace_back (vector.address, here);
    masks.emplace_back (vector.stops, here);
    lengths.emplace_back (
        m_code.operate (PLUS_EXPR,
                        m_code.operate (MINUS_EXPR, vector.address, cursor),
                        lane),
        here);
    m_code.branch ({ EQ_EXPR, lane, number (vector_bytes) },
                   { body, m_planned.mean_run }, { after, vector_bytes });
  };

  if (m_loop.problem.start == first_vector::unaligned)
    {
      basic_block cramped = m_code.new_block ();
      require_room (cursor, cramped);
      finish_or_go_on ({ cursor, stops_at (cursor, false) }, number (-1),
                       aligned (cursor));
      m_code.move_to (cramped);
    }
  const tested_vector first
      = m_kept ? vector_holding (cursor, *m_kept) : vector_holding (cursor);
  finish_or_go_on (
      first,
      m_code.operate (LSHIFT_EXPR, number (-1),
                      m_code.operate (BIT_AND_EXPR, cursor, vector_bytes - 1)),
      first.address);

  m_code.move_to (body);
  tree previous = m_code.merge (passed);
  tree next = m_code.operate (PLUS_EXPR, previous, vector_bytes);
  finish_or_go_on ({ next, stops_at (next) }, number (-1), next);
  add_phi_arg (as_a<gphi *> (SSA_NAME_DEF_STMT (previous)), next,
               find_edge (body, body), UNKNOWN_LOCATION);

  m_code.move_to (after);
  after->count = runs;
  if (m_kept)
    {
      m_code.add (
          gimple_build_assign (m_kept->address, m_code.merge (addresses)));
      m_code.add (gimple_build_assign (m_kept->stops, m_code.merge (masks)));
    }
  return m_code.merge (lengths);
}

// START + STEP * ROUNDS, which may wrap round.
tree
skip_emitter::stepped (tree start, std::int64_t step, tree rounds)
{
  tree type = TREE_TYPE (start);
  tree bits = integer_type (TYPE_PRECISION (type));
  tree added = m_code.operate (MULT_EXPR, m_code.convert (bits, rounds), step);
  if (POINTER_TYPE_P (type))
    return m_code.advance (start, added);
  return m_code.convert (
      type, m_code.operate (PLUS_EXPR, m_code.convert (bits, start), added));
}

// To ADDRESS, which need not be aligned and may alias anything.
void
skip_emitter::write (tree address, tree value)
{
  tree place
      = build2 (MEM_REF, unaligned (TREE_TYPE (value)), pointer (address),
                build_zero_cst (build_pointer_type_for_mode (char_type_node,
                                                             ptr_mode, true)));
  gassign *stmt = gimple_build_assign (place, value);
  suppress_warning (stmt);
  m_code.add (stmt);
}

// All are read before any is written, since the copy may overlap the text.
void
skip_emitter::move_pieces (tree from, tree to, tree type,
                           const std::vector<tree> &offsets)
{
  std::vector<tree> pieces;
  pieces.reserve (offsets.size ());
  for (tree offset : offsets)
    pieces.push_back (m_code.load (
        pointer (m_code.operate (PLUS_EXPR, from, offset)), unaligned (type)));
  for (std::size_t i = 0; i < offsets.size (); ++i)
    write (m_code.operate (PLUS_EXPR, to, offsets[i]), pieces[i]);
}

// Exactly LENGTH bytes, which is not zero.  TO is not within them, unless it is
// FROM.
void
skip_emitter::copy_run (tree from, tree to, tree length, basic_block after)
{
  constexpr unsigned piece = 4;
  const auto if_shorter = [&] (unsigned limit, const auto &copy) {
    basic_block shorter = m_code.new_block ();
    basic_block longer = m_code.new_block ();
    m_code.branch ({ LT_EXPR, length, number (limit) }, { shorter, 1 },
                   { longer, 2 });
    m_code.move_to (shorter);
    copy ();
    m_code.jump (after);
    m_code.move_to (longer);
  };
  if_shorter (piece, [&] {
    move_pieces (from, to, integer_type (BITS_PER_UNIT),
                 { number (0), m_code.operate (RSHIFT_EXPR, length, 1),
                   m_code.operate (MINUS_EXPR, length, 1) });
  });
  if_shorter (vector_bytes, [&] {
    tree last = m_code.operate (MINUS_EXPR, length, piece);
    tree second = m_code.operate (MIN_EXPR, last, piece);
    move_pieces (from, to, integer_type (piece * BITS_PER_UNIT),
                 { number (0), second,
                   m_code.operate (MINUS_EXPR, last, second), last });
  });

  tree last = m_code.operate (MINUS_EXPR, length, vector_bytes);
  tree tail = m_code.load (pointer (m_code.operate (PLUS_EXPR, from, last)),
                           unaligned (lanes_type (false)));
  basic_block before = m_code.current ();
  basic_block body = m_code.new_block ();
  basic_block done = m_code.new_block ();
  m_code.jump (body);
  m_code.move_to (body);
  tree offset = m_code.merge ({ { number (0), before } });
  move_pieces (from, to, lanes_type (false), { offset });
  tree next = m_code.operate (PLUS_EXPR, offset, vector_bytes);
  m_code.branch ({ LT_EXPR, next, last }, { body, 1 }, { done, 1 });
  add_phi_arg (as_a<gphi *> (SSA_NAME_DEF_STMT (offset)), next,
               find_edge (body, body), UNKNOWN_LOCATION);
  m_code.move_to (done);
  write (m_code.operate (PLUS_EXPR, to, last), tail);
  m_code.jump (after);
}

// Those of the last round that is skipped, and so none for an empty run.
void
skip_emitter::make_stores (tree cursor, tree length)
{
  const stride &effect = m_loop.effect;
  if (effect.cursors.empty () && !effect.copy)
    return;
  const profile_count runs = m_code.current ()->count;
  basic_block storing = m_code.new_block ();
  basic_block after = m_code.new_block ();
  m_code.branch ({ NE_EXPR, length, number (0) },
                 { storing, m_planned.mean_run }, { after, 1 });
  m_code.move_to (storing);
  for (const auto &[stmt, address, value] : effect.cursors)
    write (sum (address),
           m_code.convert (TREE_TYPE (gimple_assign_lhs (stmt)),
                           stepped (sum (value.first.plus (-value.step)),
                                    value.step, length)));
  if (effect.copy)
    copy_run (cursor, sum (*effect.copy), length, after);
  else
    m_code.jump (after);
  m_code.move_to (after);
  after->count = runs;
}

void
skip_emitter::update_variables (tree length)
{
  // All are worked out from the old values before any is replaced.
  std::vector<std::pair<tree, tree>> updates;
  for (const auto &[name, first, step] : m_loop.effect.variables)
    {
      tree value
          = stepped (first ? sum (first->plus (-step)) : name, step, length);
      if (first)
        {
          tree chosen = make_ssa_name (TREE_TYPE (name));
          gassign *choice = gimple_build_assign (
              chosen, COND_EXPR, m_code.test ({ NE_EXPR, length, number (0) }),
              m_code.convert (TREE_TYPE (name), value), name);
          // The source may give the name its first value in the loop.
          suppress_warning (choice);
          m_code.add (choice);
          value = chosen;
        }
      updates.emplace_back (name, value);
    }
  std::map<tree, tree> successors;
  for (const auto &[name, value] : updates)
    {
      gassign *update
          = gimple_build_assign (make_ssa_name (TREE_TYPE (name)), value);
      tree placeholder = gimple_assign_lhs (update);
      m_code.add (update);
      m_code.flush ();
      successors[name]
          = create_new_def_for (name, update, gimple_assign_lhs_ptr (update));
      release_ssa_name (placeholder);
    }
  m_code.flush ();
  std::vector<basic_block> blocks = m_loop.blocks;
  blocks.push_back (gimple_bb (m_loop.load));
  rebind_variables (blocks, m_start, successors, m_code.current ());
}

// Goes on only if the byte at CURSOR steps on, and then what was supposed is
// so.
void
skip_emitter::require_run (tree cursor, basic_block otherwise)
{
  tree stops = m_code.operate (
      RSHIFT_EXPR, vector_holding (cursor).stops,
      m_code.operate (BIT_AND_EXPR, cursor, vector_bytes - 1));
  require ({ EQ_EXPR, m_code.operate (BIT_AND_EXPR, stops, 1), number (0) },
           m_planned.mean_run, otherwise);
  if (const std::optional<mirror> &supposed = m_loop.supposed)
    require ({ EQ_EXPR, sum (supposed->word), sum (supposed->value) },
             nearly_sure, otherwise);
}

void
skip_emitter::run (basic_block rest)
{
  const profile_count runs = rest->count;
  m_start = m_code.current ();
  remove_edge (single_succ_edge (m_start));
  tree cursor = sum (m_loop.address);
  for (const linear &delimiter : m_loop.effect.delimiters)
    m_delimiters.push_back (splat (sum (delimiter)));
  if (m_loop.effect.fetches)
    require_run (cursor, rest);
  tree length = length_of_run (cursor);
  make_stores (cursor, length);
  update_variables (length);
  m_code.leave (rest);
  rest->count = runs;
}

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

} // namespace

void
emit_skip (const scanner &loop, const skip_plan &planned)
{
  const std::optional<tested_vector> kept = declare_kept (loop);
  basic_block block = gimple_bb (loop.load);
  gimple_stmt_iterator before = gsi_for_stmt (loop.load);
  gsi_prev (&before);
  edge split = gsi_end_p (before) ? split_block_after_labels (block)
                                  : split_block (block, gsi_stmt (before));
  skip_emitter (loop, planned, kept, block).run (split->dest);
  loops_state_set (LOOPS_NEED_FIXUP);
}

} // namespace switchlower::loops
