#include "gcc/loops/emit.h"

#include "gcc/loops/bounds.h"
#include "gcc/loops/copy.h"
#include "gcc/loops/debug_notes.h"
#include "gcc/loops/guard.h"
#include "gcc/loops/plain_loop.h"
#include "gcc/loops/run_length.h"
#include "gcc/loops/word_run.h"
#include "gcc/support/keys.h"

namespace switchlower::loops
{
namespace
{

class skip_emitter
{
public:
  skip_emitter (const scanner &loop, const skip_plan &planned, basic_block head)
      : m_loop (loop), m_planned (planned),
        m_code (head, gimple_location (loop.load))
  {
  }

  void run (basic_block start, basic_block rest, basic_block unskipped,
            basic_block plain);

private:
  tree sum (const linear &value);
  tree stepped (tree start, std::int64_t step, tree rounds);
  void store_cursors (tree length);
  void update_variables (tree length);

  const scanner &m_loop;
  const skip_plan &m_planned;
  builder m_code;
  // The block of the load, as far as the load.
  basic_block m_start = nullptr;
};

tree
skip_emitter::sum (const linear &value)
{
  return m_loop.sums.emit (m_code, value);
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

// As the last round that is skipped would, and so not for an empty run.
void
skip_emitter::store_cursors (tree length)
{
  const profile_count runs = m_code.current ()->count;
  basic_block storing = m_code.new_block ();
  basic_block after = m_code.new_block ();
  m_code.branch ({ NE_EXPR, length, build_zero_cst (TREE_TYPE (length)) },
                 { storing, m_planned.mean_run }, { after, 1 });
  m_code.move_to (storing);
  for (const auto &[stmt, address, value] : m_loop.effect.cursors)
    write (m_code, sum (address),
           m_code.convert (TREE_TYPE (gimple_assign_lhs (stmt)),
                           stepped (sum (value.first.plus (-value.step)),
                                    value.step, length)));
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
              chosen, COND_EXPR,
              m_code.test (
                  { NE_EXPR, length, build_zero_cst (TREE_TYPE (length)) }),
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

// REST begins with the load, and START is what came before that in its block.
// PLAIN goes on where a distant bound is near after all.
void
skip_emitter::run (basic_block start, basic_block rest, basic_block unskipped,
                   basic_block plain)
{
  const profile_count runs = rest->count;
  const profile_count others = unskipped->count;
  m_start = start;
  remove_edge (single_succ_edge (m_code.current ()));
  tree cursor = sum (m_loop.address);
  emit_guard (m_code, m_loop, m_planned, cursor, unskipped);
  const std::optional<word_test> &in_words = m_planned.test.in_words;
  if (!in_words && !m_loop.by_state)
    for (const assumption &bound : m_loop.distant_bounds)
      bound_emitter (m_code, m_loop)
          .require_rounds (bound, m_planned.first_lanes, plain);
  tree length = in_words ? emit_word_run (m_code, m_loop, *in_words, cursor)
                         : emit_run_length (m_code, m_loop, m_planned, cursor);
  // An empty run would come back here for ever.
  if (unskipped != rest)
    require (m_code, { NE_EXPR, length, build_zero_cst (TREE_TYPE (length)) },
             nearly_sure, unskipped);
  if (!m_loop.effect.cursors.empty ())
    store_cursors (length);
  if (const std::optional<linear> &copy = m_loop.effect.copy)
    copy_run (m_code, cursor, sum (*copy), length, m_planned.mean_run);
  update_variables (length);
  m_code.leave (rest);
  rest->count = runs;
  unskipped->count = others;
}

// A text that ends within the first lanes is often a short field, which the
// source's loop takes quicker.  A second such loop spares each byte the guard.
basic_block
plain_loop (const scanner &loop, const skip_plan &planned, basic_block rest)
{
  const std::vector<assumption> &bounds = loop.distant_bounds;
  if (planned.test.in_words
      || std::all_of (bounds.begin (), bounds.end (),
                      [] (const assumption &b) { return b.is_remote; }))
    return rest;
  std::vector<basic_block> blocks = loop.blocks;
  blocks.push_back (rest);
  return copy_plain_loop (std::move (blocks), rest);
}

} // namespace

void
emit_skip (const scanner &loop, const skip_plan &planned)
{
  basic_block block = gimple_bb (loop.load);
  gimple_stmt_iterator before = gsi_for_stmt (loop.load);
  gsi_prev (&before);
  edge split = gsi_end_p (before) ? split_block_after_labels (block)
                                  : split_block (block, gsi_stmt (before));
  basic_block rest = split->dest;
  basic_block plain = plain_loop (loop, planned, rest);
  basic_block head = loop.entry != nullptr ? split_edge (loop.entry) : block;
  basic_block unskipped
      = loop.entry != nullptr ? split_edge (single_succ_edge (head)) : rest;
  skip_emitter (loop, planned, head).run (block, rest, unskipped, plain);
  loops_state_set (LOOPS_NEED_FIXUP);
}

} // namespace switchlower::loops
