// The proof rejects damaged plans, and its bounds hold.

#include "core/prove/bounds.h"
#include "core/prove/prove.h"
#include "problems.h"

#include <boost/test/unit_test.hpp>

using namespace switchlower;
using namespace switchlower::test;

namespace
{

value
damaged (const value &v, random_source &random)
{
  operation op = *v;
  value &operand = op.operands[random () % op.operands.size ()];
  if (op.code == opcode::constant)
    op.number
        = (random () % 2 == 0 ? op.number + 1
                              : op.number ^ key{ 1 } << random () % op.bits)
          & low_bits (op.bits);
  else if (operand)
    operand = damaged (operand, random);
  else if (op.data)
    {
      table data = *op.data;
      if (random () % 4 == 0 && data.entries.size () > 1)
        data.entries.pop_back ();
      else
        data.entries[random () % data.entries.size ()] ^= 1;
      op.data = std::make_shared<table> (std::move (data));
    }
  else if (op.operands[0])
    op.operands[0] = damaged (op.operands[0], random);
  return std::make_shared<operation> (std::move (op));
}

node_ptr
damaged (const node &original, random_source &random)
{
  node n = original;
  const auto how = random () % 4;
  std::visit (
      overloaded{
          [&] (exit_node &exit) { exit.arm ^= 1; },
          [&] (merge_node &merge) {
            value &operand = merge.operands[random () % merge.operands.size ()];
            operand = damaged (operand, random);
          },
          [&] (branch_node &branch) {
            node_ptr &side = how == 0 ? branch.yes : branch.no;
            if (how < 2)
              side = damaged (*side, random);
            else
              branch.condition = damaged (branch.condition, random);
          },
          [&] (jump_node &jump) {
            node_ptr &successor
                = jump.successors[random () % jump.successors.size ()];
            if (how == 0)
              successor = damaged (*successor, random);
            else if (how == 1)
              jump.slot = damaged (jump.slot, random);
            else if (how == 2)
              jump.successor_of_slot.pop_back ();
            else
              jump.successor_of_slot[random () % jump.successor_of_slot.size ()]
                  = random () % jump.successors.size ();
          } },
      n.action);
  return std::make_shared<node> (std::move (n));
}

} // namespace

BOOST_AUTO_TEST_SUITE (proof)

// Damage may be harmless, so the proof is held to what running the plan shows:
// on every key of a byte, and on the telling keys of anything wider.
BOOST_AUTO_TEST_CASE (damaged_plans_are_rejected)
{
  unsigned rejected = 0;
  for (unsigned seed = 0; seed < 1500; ++seed)
    BOOST_TEST_CONTEXT ("seed " << seed)
    {
      random_source random (seed);
      const switch_problem problem = random_problem (random);
      const settings options = random_settings (random);
      const node_ptr root = damaged (
          *plan_switch (problem, options, random_target (random)).chosen.root,
          random);
      const bool accepted = !find_fault (problem, *root);
      rejected += accepted ? 0 : 1;
      if (!accepted)
        continue;
      for (const piece &p : problem.pieces)
        {
          std::vector<key> keys = keys_to_try (problem, p, random);
          for (key k = p.low; problem.space.bits == 8 && k <= p.high; ++k)
            if ((k & ~problem.space.may_be_set) == 0)
              keys.push_back (k);
          for (const key k : keys)
            BOOST_REQUIRE (runs_right (problem, *root, p, k));
        }
    }
  BOOST_TEST (rejected > 750U);
}

BOOST_AUTO_TEST_CASE (one_wrong_key_among_2_to_the_64_is_found)
{
  switch_problem problem;
  problem.space = { 64, false };
  problem.arms.resize (2);
  problem.pieces = { { 0, low_bits (64), 0, 1 } };
  const auto exit_to = [] (arm_id arm) {
    return std::make_shared<node> (node{ exit_node{ arm }, 1 });
  };
  const node root{ branch_node{ binary (opcode::equal, index_value (64),
                                        123456789012345),
                                exit_to (1), exit_to (0), 0 },
                   1 };
  BOOST_TEST (find_fault (problem, root).value_or ("")
              == "index 123456789012345 misses its arm");
}

BOOST_AUTO_TEST_CASE (an_entry_too_wide_for_its_table_is_rejected)
{
  switch_problem problem;
  problem.pieces = { { 0, 0, 0, 1 } };
  problem.families = { { { column{} }, 0 } };
  problem.arms = { { 0, { 300 }, 0 } };
  const auto with_entry_bits = [] (unsigned bits) {
    return node{
      merge_node{ 0,
                  { load (table{ column::kind::integer, bits, false, { 300 } },
                          index_value (32), 32) } },
      1
    };
  };
  BOOST_TEST (!find_fault (problem, with_entry_bits (16)));
  BOOST_TEST (find_fault (problem, with_entry_bits (8)).has_value ());
}

// The bounds over an interval hold what each of its keys gives alone.
BOOST_AUTO_TEST_CASE (bounds_hold_for_every_operation_on_bytes)
{
  random_source random (1);
  const value x = index_value (8);
  bounds_evaluator evaluator;
  for (unsigned round = 0; round < 20000; ++round)
    {
      const auto code = static_cast<opcode> (
          static_cast<unsigned> (opcode::add)
          + round
                % (static_cast<unsigned> (opcode::select)
                   - static_cast<unsigned> (opcode::add)));
      const value a = binary (opcode::add, x, random () % 256);
      const value b = random () % 2 == 0 || code == opcode::divide_exact
                          ? constant (random () % (round % 3 == 0 ? 8 : 256), 8)
                          : binary (opcode::shift_right, x, random () % 8);
      const value v = binary (code, a, b);
      const key low = random () % 256;
      const key high = std::min<key> (255, low + random () % 40);
      evaluator.assume ({ low, high });
      const std::optional<interval> all = evaluator.bounds (v);
      for (key k = low; all && k <= high; ++k)
        {
          evaluator.assume ({ k, k });
          const std::optional<interval> one = evaluator.bounds (v);
          BOOST_REQUIRE (one && one->low == one->high);
          BOOST_REQUIRE (all->low <= one->low && one->low <= all->high);
        }
    }
}

BOOST_AUTO_TEST_CASE (a_value_is_not_taken_for_a_freed_one)
{
  const value x = index_value (32);
  bounds_evaluator evaluator;
  evaluator.assume ({ 5, 5 });
  for (key addend = 1; addend < 20; ++addend)
    BOOST_REQUIRE (evaluator.bounds (binary (opcode::add, x, addend))->low
                   == 5 + addend);
}

BOOST_AUTO_TEST_SUITE_END ()
