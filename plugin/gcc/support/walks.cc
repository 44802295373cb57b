#include "gcc/support/walks.h"

namespace switchlower
{

std::vector<basic_block>
blocks_in_order ()
{
  std::vector<int> order (n_basic_blocks_for_fn (cfun));
  order.resize (pre_and_rev_post_order_compute (nullptr, order.data (), false));
  std::vector<basic_block> blocks;
  blocks.reserve (order.size ());
  for (const int index : order)
    blocks.push_back (BASIC_BLOCK_FOR_FN (cfun, index));
  return blocks;
}

std::vector<gcall *>
calls_in_order ()
{
  std::vector<gcall *> calls;
  for (basic_block block : blocks_in_order ())
    for (auto i = gsi_start_bb (block); !gsi_end_p (i); gsi_next (&i))
      if (auto *call = dyn_cast<gcall *> (gsi_stmt (i)))
        calls.push_back (call);
  return calls;
}

std::vector<gimple *>
statements_of (basic_block block)
{
  std::vector<gimple *> statements;
  for (auto i = gsi_start_nondebug_bb (block); !gsi_end_p (i);
       gsi_next_nondebug (&i))
    statements.push_back (gsi_stmt (i));
  return statements;
}

std::vector<gimple *>
statements_of (const class loop *around)
{
  std::vector<gimple *> statements;
  basic_block *body = get_loop_body (around);
  for (unsigned b = 0; b < around->num_nodes; ++b)
    for (gimple *stmt : statements_of (body[b]))
      statements.push_back (stmt);
  free (body);
  return statements;
}

std::vector<gimple *>
users_of (tree name)
{
  std::vector<gimple *> users;
  imm_use_iterator uses;
  use_operand_p use = nullptr;
  FOR_EACH_IMM_USE_FAST (use, uses, name)
    if (!is_gimple_debug (USE_STMT (use)))
      users.push_back (USE_STMT (use));
  return users;
}

} // namespace switchlower
