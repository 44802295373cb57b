// A plan: a tree of nodes that takes every key to its arm.

#ifndef SWITCHLOWER_CORE_IR_PLAN_H
#define SWITCHLOWER_CORE_IR_PLAN_H

#include "core/ir/lowering.h"
#include "core/ir/value.h"

#include <variant>

namespace switchlower
{

struct node;
using node_ptr = std::shared_ptr<const node>;

// goto arm;
struct exit_node
{
  arm_id arm;
  // GCC must not turn the branches that lead here into arithmetic.
  bool keeps_branches = false;
};

// The one copy of a family's work, with these operands.
struct merge_node
{
  family_id family;
  std::vector<value> operands;
  // The part of its weight that is the default's.
  double default_weight = 0;
};

// if (condition) yes; else no;
struct branch_node
{
  value condition;
  node_ptr yes;
  node_ptr no;
  // How often the code should be laid out to expect the condition.
  double yes_share;
};

// goto *successors[successor_of_slot[slot]], with no range check.
struct jump_node
{
  value slot;
  std::vector<std::uint32_t> successor_of_slot;
  std::vector<node_ptr> successors;
  // Each arm that comes round to this jump ends in a copy of it.
  bool threaded = false;
};

struct node
{
  std::variant<exit_node, merge_node, branch_node, jump_node> action;
  // The share of all dispatches that come through here.
  double weight;
};

std::vector<const node *> children (const node &parent);
std::size_t count_branches (const node &root);
// What the node itself reads.
std::vector<value> values_of (const node &n);

// Cycles are expected for one dispatch, so the costs of a plan's parts add up.
struct cost
{
  double cycles = 0;
  double bytes = 0;

  cost &
  operator+= (const cost &other)
  {
    cycles += other.cycles;
    bytes += other.bytes;
    return *this;
  }

  friend cost
  operator+ (cost a, const cost &b)
  {
    return a += b;
  }

  // The cost if only WEIGHT of all dispatches run this code.
  cost
  weighted (double weight) const
  {
    return { cycles * weight, bytes };
  }
};

// A plan for a whole switch, or for some of its keys.
struct plan
{
  node_ptr root;
  cost price;
  lowering_set uses;
};

// For std::visit.
template <typename... Cases>
struct overloaded : Cases...
{
  using Cases::operator()...;
};
template <typename... Cases>
overloaded (Cases...) -> overloaded<Cases...>;

} // namespace switchlower

#endif
