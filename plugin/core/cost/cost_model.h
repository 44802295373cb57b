// Prices the parts of a plan on one machine, and weighs cycles against bytes.

#ifndef SWITCHLOWER_CORE_COST_COST_MODEL_H
#define SWITCHLOWER_CORE_COST_COST_MODEL_H

#include "core/cost/machine.h"
#include "core/ir/plan.h"
#include "core/ir/settings.h"

namespace switchlower
{

// A machine, and how code is built for it.
struct target
{
  machine cpu;
  bool pic = false;
  unsigned jump_entry_bytes = 4;
  unsigned address_entry_bytes = 4;
  unsigned pointer_bits = cpu.word_bits;
};

// A branch's cost before its weights are known.
struct test_price
{
  cost each;
  double mispredict_cycles;
};

// Weight that has to be told apart.
struct spread
{
  double weight = 0;
  double destinations = 0;
  // What goes to the likeliest of them.
  double heaviest = 0;
  // In bits, times the weight: no tree makes fewer tests.
  double entropy = 0;
};

class cost_model
{
public:
  cost_model (const target &platform, const switch_problem &problem,
              const settings &options);
  // For a chain of LITERALS string comparisons.
  cost_model (const target &platform, const loop_facts &loop,
              std::size_t literals, const settings &options);

  const target &
  platform () const
  {
    return m_target;
  }

  // With only the instructions that the settings allow.
  const machine &
  cpu () const
  {
    return m_target.cpu;
  }

  // Whether a jump is copied into the arms that come round to it.
  bool
  threads_jumps () const
  {
    return m_threads;
  }

  // Lower is better.
  double
  score (const cost &c) const
  {
    return c.cycles * m_cycle_value + c.bytes * m_byte_value;
  }

  // Computing V once, tables included, when PAID and all that they were
  // computed from are at hand.
  cost compute (const value &v, std::initializer_list<value> paid) const;
  // The cycles from the index to V.
  double latency (const value &v) const;
  cost constant (key number, unsigned bits) const;
  double table_bytes (const table &data) const;

  test_price test (const value &condition, const value &paid) const;

  cost
  branch (const test_price &test, double yes, double no) const
  {
    const double rarer = std::min (yes, no);
    return { (yes + no) * test.each.cycles + rarer * test.mispredict_cycles,
             test.each.bytes };
  }

  cost jump (const value &slot, double slots, const spread &all) const;
  // No way of choosing between the destinations costs less.
  cost least_choice (const spread &all) const;
  // A tree of more than a few comparisons hardly ever costs less.
  cost least_tree (const spread &all) const;
  // Waiting for a result that only ordinary work needs.
  cost wait_for (const value &operand) const;
  // Waiting for an operand of the merged arm of WORK.
  cost wait_for (const value &operand, const family &work) const;
  double arm_bytes (const family &work) const;

private:
  instruction own (const operation &op) const;
  instruction operand_constant (key number, unsigned bits) const;
  instruction reach_table () const;
  cost tests (const spread &all, double count) const;

  target m_target;
  loop_facts m_loop;
  double m_unpredictable;
  double m_exposed;
  bool m_threads;

  double m_cycle_value;
  double m_byte_value;
};

} // namespace switchlower

#endif
