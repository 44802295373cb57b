#include "core/ir/plan.h"

namespace switchlower
{

std::vector<const node *>
children (const node &parent)
{
  if (const auto *branch = std::get_if<branch_node> (&parent.action))
    return { branch->yes.get (), branch->no.get () };
  std::vector<const node *> successors;
  if (const auto *jump = std::get_if<jump_node> (&parent.action))
    for (const node_ptr &successor : jump->successors)
      successors.push_back (successor.get ());
  return successors;
}

std::size_t
count_branches (const node &root)
{
  std::size_t count = std::holds_alternative<branch_node> (root.action) ? 1 : 0;
  for (const node *child : children (root))
    count += count_branches (*child);
  return count;
}

std::vector<value>
values_of (const node &n)
{
  return std::visit (
      overloaded{
          [] (const exit_node &) { return std::vector<value> (); },
          [] (const merge_node &merge) { return merge.operands; },
          [] (const branch_node &branch) {
            return std::vector{ branch.condition };
          },
          [] (const jump_node &jump) { return std::vector{ jump.slot }; } },
      n.action);
}

} // namespace switchlower
