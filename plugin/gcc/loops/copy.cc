#include "gcc/loops/copy.h"

#include "gcc/loops/vector_test.h"
#include "gcc/support/keys.h"
#include "gcc/support/scanning.h"

namespace switchlower::loops
{
namespace
{

tree
read (builder &code, tree address, tree type)
{
  return code.load (code.convert (ptr_type_node, address),
                    build_aligned_type (type, BITS_PER_UNIT));
}

// The address of room on the stack for two vectors.
tree
spare_room (builder &code, tree word)
{
  tree room
      = create_tmp_var (build_array_type_nelts (
                            word, 2 * vector_bytes / int_size_in_bytes (word)),
                        "spare");
  mark_addressable (room);
  suppress_warning (room);
  return code.convert (word, code.compute (build_fold_addr_expr (room)));
}

// Less than a vector, as a piece for each bit of LENGTH.  A branch on the
// length would be mispredicted as often as the end of the run was, so a piece
// that is not wanted is moved within spare room instead.
void
copy_pieces (builder &code, tree from, tree to, tree length)
{
  tree word = TREE_TYPE (length);
  tree unread = spare_room (code, word);
  tree unwritten = code.operate (PLUS_EXPR, unread, vector_bytes);
  for (unsigned size = vector_bytes / 2; size > 0; size /= 2)
    {
      tree is_wanted
          = code.test ({ NE_EXPR, code.operate (BIT_AND_EXPR, length, size),
                         build_zero_cst (word) });
      tree offset
          = code.operate (BIT_AND_EXPR, length, vector_bytes - 2 * size);
      const auto place = [&] (tree real, tree spare) {
        return code.operate (PLUS_EXPR, code.select (is_wanted, real, spare),
                             offset);
      };
      tree piece = read (code, place (from, unread),
                         integer_type (size * BITS_PER_UNIT));
      write (code, place (to, unwritten), piece);
    }
}

// At least one.  The last is read first, since the copy may overlap the text.
void
copy_vectors (builder &code, tree from, tree to, tree length)
{
  tree last = code.operate (MINUS_EXPR, length, vector_bytes);
  tree tail = read (code, code.operate (PLUS_EXPR, from, last), lanes_type ());
  basic_block before = code.current ();
  basic_block body = code.new_block ();
  basic_block done = code.new_block ();
  code.jump (body);
  code.move_to (body);
  tree offset = code.merge ({ { build_zero_cst (TREE_TYPE (last)), before } });
  tree piece
      = read (code, code.operate (PLUS_EXPR, from, offset), lanes_type ());
  write (code, code.operate (PLUS_EXPR, to, offset), piece);
  tree next = code.operate (PLUS_EXPR, offset, vector_bytes);
  code.branch ({ LT_EXPR, next, last }, { body, 1 }, { done, 1 });
  add_phi_arg (as_a<gphi *> (SSA_NAME_DEF_STMT (offset)), next,
               find_edge (body, body), UNKNOWN_LOCATION);
  code.move_to (done);
  write (code, code.operate (PLUS_EXPR, to, last), tail);
}

} // namespace

void
write (builder &code, tree address, tree value)
{
  tree place
      = build2 (MEM_REF, build_aligned_type (TREE_TYPE (value), BITS_PER_UNIT),
                code.convert (ptr_type_node, address),
                build_zero_cst (build_pointer_type_for_mode (char_type_node,
                                                             ptr_mode, true)));
  gassign *stmt = gimple_build_assign (place, value);
  suppress_warning (stmt);
  code.add (stmt);
}

void
copy_run (builder &code, tree from, tree to, tree length, double mean_run)
{
  const profile_count runs = code.current ()->count;
  basic_block shorter = code.new_block ();
  basic_block longer = code.new_block ();
  basic_block after = code.new_block ();
  code.branch (
      { LT_EXPR, length, build_int_cst (TREE_TYPE (length), vector_bytes) },
      { shorter, vector_bytes }, { longer, mean_run });
  code.move_to (shorter);
  copy_pieces (code, from, to, length);
  code.jump (after);
  code.move_to (longer);
  copy_vectors (code, from, to, length);
  code.jump (after);
  code.move_to (after);
  after->count = runs;
}

} // namespace switchlower::loops
