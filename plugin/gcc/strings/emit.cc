#include "gcc/strings/emit.h"

#include "gcc/support/keys.h"
#include "gcc/support/scanning.h"
#include "gcc/support/tables.h"
#include "gcc/support/values.h"

namespace switchlower::strings
{
namespace
{

class emitter
{
public:
  emitter (const found_chain &found, const matcher &code, builder &around)
      : m_found (found), m_matcher (code), m_code (around),
        m_blocks (code.steps.size ()), m_flows (flows_of (code, found.tests))
  {
  }

  void
  run ()
  {
    m_blocks[m_matcher.root] = m_code.current ();
    for (m_step = m_matcher.root + 1; m_step-- > 0;)
      if (m_blocks[m_step] != nullptr)
        {
          m_code.move_to (m_blocks[m_step]);
          std::visit ([this] (const auto &next) { emit (next); },
                      m_matcher.steps[m_step]);
        }
  }

private:
  basic_block
  block_of (step_id id)
  {
    if (m_blocks[id] == nullptr)
      m_blocks[id] = m_code.new_block ();
    return m_blocks[id];
  }

  // The first way to NEXT gets all the weight of those that share its edge. The
  // weights are estimates, so none is quite zero.
  way
  towards (step_id next, std::uint64_t low = 0, std::uint64_t high = 0)
  {
    constexpr double least = 1e-6;
    return { block_of (next), least + std::exchange (m_flows[m_step][next], 0),
             low, high };
  }

  tree
  subject_at (std::size_t position)
  {
    return m_code.advance (
        m_code.convert (const_ptr_type_node,
                        m_code.compute (m_found.notes.subject)),
        size_int (position));
  }

  // A chain takes it as unsigned.
  tree
  length ()
  {
    return m_code.convert (unsigned_type_for (TREE_TYPE (m_found.length)),
                           m_found.length);
  }

  // Zero if the COUNT bytes at SUBJECT are those of LITERAL.
  tree
  compare (comparer by, tree subject, tree literal, tree count)
  {
    if (by == comparer::in_line)
      return first_difference (m_code, subject, literal, count);
    tree callee = m_found.callees.at (by);
    return by == comparer::by_strcmp
               ? m_code.call (callee, { subject, literal })
               : m_code.call (callee, { subject, literal, count });
  }

  static condition
  is_zero (tree number)
  {
    return { EQ_EXPR, number, build_zero_cst (TREE_TYPE (number)) };
  }

  void
  emit (const leave &end)
  {
    leave_by (m_code, m_found.exits[end.exit]);
  }

  void
  emit (const choice &test)
  {
    tree index = test.position ? m_code.load (subject_at (*test.position), 1)
                               : length ();
    std::vector<way> cases;
    for (const branch &taken : test.branches)
      cases.push_back (towards (taken.next, taken.low, taken.high));
    m_code.dispatch (index, cases, towards (test.otherwise));
  }

  void
  emit (const comparison &test)
  {
    tree subject = subject_at (test.position);
    const std::string &text = test.text;
    const condition equal
        = text.size () == 1
              ? condition{ EQ_EXPR, m_code.load (subject, 1),
                           build_int_cstu (
                               integer_type (BITS_PER_UNIT),
                               static_cast<unsigned char> (text[0])) }
              : is_zero (compare (
                  test.by, subject,
                  m_code.convert (
                      const_ptr_type_node,
                      build_string_literal (text.size () + 1, text.c_str ())),
                  build_int_cstu (size_type_node, text.size ())));
    const way yes = towards (test.equal);
    m_code.branch (equal, yes, towards (test.otherwise));
  }

  void
  emit (const lookup &table)
  {
    tree subject = subject_at (0);
    tree size = table.is_counted ()
                    ? m_code.convert (size_type_node, length ())
                    : build_int_cstu (size_type_node, table.horizon);
    if (stops_at_nul (table.end))
      size = text_size (m_code, subject, size, table.horizon,
                        table.measures_by_vectors);

    value_emitter values (m_code, size, { table.size->bits, false }, subject);
    const value unlike = table.difference ();
    if (!table.words.empty ())
      values.join_tables ({ table.slot, unlike });
    tree slot = values.integer (table.slot, size_type_node);
    if (TREE_CODE (slot) == SSA_NAME)
      promise_range (slot, wi::zero (TYPE_PRECISION (size_type_node)),
                     wi::uhwi (table.sizes.entries.size () - 1,
                               TYPE_PRECISION (size_type_node)));
    tree difference = values.integer (unlike, integer_type (unlike->bits));
    if (table.words.empty ())
      {
        tree literal
            = m_code.advance (address_of_bytes (table.pool),
                              values.integer (table.pool_offset (), sizetype));
        tree order
            = compare (table.by, subject, literal,
                       values.integer (table.pool_count (), size_type_node));
        difference = integer_zerop (difference)
                         ? order
                         : m_code.operate (
                             BIT_IOR_EXPR, difference,
                             m_code.convert (TREE_TYPE (difference), order));
      }
    if (table.branches_on_miss)
      branch_to_arm (table, slot, is_zero (difference));
    else
      select_constants (table, slot, m_code.test (is_zero (difference)));
  }

  // One for each literal, in the order of their slots.
  std::vector<way>
  ways_by_slot (const lookup &table)
  {
    std::vector<way> cases;
    for (const entry &literal : table.entries)
      cases.push_back (towards (literal.next, literal.slot));
    std::sort (cases.begin (), cases.end (),
               [] (const way &a, const way &b) { return a.low < b.low; });
    return cases;
  }

  void
  branch_to_arm (const lookup &table, tree slot, const condition &found)
  {
    const way miss = towards (table.otherwise);
    const std::vector<way> cases = ways_by_slot (table);
    way confirmed{ m_code.new_block (), 0 };
    for (const way &one : cases)
      confirmed.weight += one.weight;
    m_code.branch (found, confirmed, miss);
    m_code.move_to (confirmed.block);
    m_code.dispatch (slot, cases, { miss.block, 0 });
  }

  // The switch only gives constants, so it is lowered to loads, which need not
  // wait for the confirmation.
  void
  select_constants (const lookup &table, tree slot, tree found)
  {
    // Other steps may lead to the same exits, and keep blocks of their own.
    std::vector<basic_block> own (m_blocks.size ());
    std::swap (own, m_blocks);
    const std::vector<way> cases = ways_by_slot (table);
    m_code.dispatch (slot, cases, { block_of (table.otherwise), 0 });
    std::swap (own, m_blocks);

    const auto exit_at = [&] (step_id id) -> const chain_exit & {
      return m_found.exits[std::get<leave> (m_matcher.steps[id]).exit];
    };
    basic_block join = m_code.new_block ();
    chain_exit exit = exit_at (table.otherwise);
    std::vector<std::vector<std::pair<tree, basic_block>>> given (
        exit.phi_values.size ());
    for (step_id id = 0; id < own.size (); ++id)
      if (own[id] != nullptr)
        {
          m_code.move_to (own[id]);
          m_code.jump (join);
          for (std::size_t i = 0; i < given.size (); ++i)
            given[i].emplace_back (exit_at (id).phi_values[i], own[id]);
        }
    m_code.move_to (join);
    gphi_iterator phi = gsi_start_nonvirtual_phis (exit.original->dest);
    for (std::size_t i = 0; i < given.size ();
         ++i, gsi_next_nonvirtual_phi (&phi))
      if (tree &missed = exit.phi_values[i]; std::any_of (
              given[i].begin (), given[i].end (), [&] (const auto &one) {
                return !operand_equal_p (one.first, missed, 0);
              }))
        // Pointers to functions and to objects may meet in the PHI.
        missed = m_code.select (
            found, m_code.merge (given[i], TREE_TYPE (PHI_RESULT (phi.phi ()))),
            missed);
    leave_by (m_code, exit);
  }

  const found_chain &m_found;
  const matcher &m_matcher;
  builder &m_code;
  std::vector<basic_block> m_blocks;
  flows m_flows;
  step_id m_step = 0;
};

} // namespace

void
emit (const found_chain &found, const matcher &code)
{
  bypass (found.start.statement (), found.names,
          gimple_location (found.notes.anchor),
          [&] (builder &around) { emitter (found, code, around).run (); });
}

} // namespace switchlower::strings
