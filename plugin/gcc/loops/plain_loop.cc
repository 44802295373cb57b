#include "gcc/loops/plain_loop.h"

namespace switchlower::loops
{

basic_block
copy_plain_loop (std::vector<basic_block> blocks, basic_block entry)
{
  // Less often than the skip, but not so seldom that GCC optimizes it for size.
  constexpr int rarity = 4;
  std::sort (blocks.begin (), blocks.end (),
             [] (basic_block a, basic_block b) { return a->index < b->index; });
  blocks.erase (std::unique (blocks.begin (), blocks.end ()), blocks.end ());

  initialize_original_copy_tables ();
  std::vector<basic_block> copies;
  for (basic_block block : blocks)
    {
      // Otherwise GCC would forget a loop whose header is copied.
      set_loop_copy (block->loop_father, block->loop_father);
      copies.push_back (duplicate_block (block, nullptr, block));
      copies.back ()->count = block->count.apply_scale (1, rarity);
    }
  for (basic_block copy : copies)
    for (edge e : copy->succs)
      if (basic_block next = get_bb_copy (e->dest))
        redirect_edge_and_branch (e, next);
  add_phi_args_after_copy (copies.data (), copies.size (), nullptr);
  basic_block start = get_bb_copy (entry);
  free_original_copy_tables ();
  return start;
}

} // namespace switchlower::loops
