//   handler: ...               handler: ...
//            jmp dispatch               movzbl (pc), op
//                                       jmp *table(op)
//
// The copies are made once registers are allocated and blocks laid out, so they
// change nothing else, and all of them jump through the one table.

#include "gcc/loops/thread.h"

#include "gcc/loops/debug_notes.h"
#include "gcc/loops/layout.h"
#include "gcc/support/marks.h"

namespace switchlower
{
namespace
{

constexpr std::size_t longest_dispatch = 24;

struct step
{
  // An instruction, or a note for the debugger.
  rtx_insn *insn;
  // A branch that is taken on the way, so that its copy must be inverted.
  bool taken;
};

// Extends PATH from INSN to an interpreter's indirect jump, within ROOM steps
// and by at most one taken branch if MAY_TAKE.  If there is no such way, PATH
// is left with steps that lead nowhere.
bool
find_dispatch (rtx_insn *insn, std::size_t room, bool may_take,
               std::vector<step> &path)
{
  for (; insn != nullptr && !BARRIER_P (insn) && !NONDEBUG_INSN_P (insn);
       insn = NEXT_INSN (insn))
    if (is_debug_note (insn))
      path.push_back ({ insn, false });
  if (insn == nullptr || BARRIER_P (insn) || room-- == 0
      || !can_be_copied (insn))
    return false;
  if (simplejump_p (insn) != 0)
    return find_dispatch (JUMP_LABEL_AS_INSN (insn), room, may_take, path);

  const std::size_t here = path.size ();
  path.push_back ({ insn, false });
  const bool branches
      = any_condjump_p (insn) != 0 && !ANY_RETURN_P (JUMP_LABEL (insn));
  if (is_threaded_jump (insn))
    return true;
  if ((branches || !JUMP_P (insn))
      && find_dispatch (NEXT_INSN (insn), room, may_take, path))
    return true;
  path.resize (here + 1);
  path[here].taken = true;
  return branches && may_take
         && find_dispatch (JUMP_LABEL_AS_INSN (insn), room, false, path);
}

// Leaves JUMP as it is if a branch cannot be inverted.  Returns the last of
// what stands in its place.
rtx_insn *
replace_with_copy (rtx_insn *jump, const std::vector<step> &path)
{
  rtx_insn *last = jump;
  for (const auto &[original, taken] : path)
    {
      last = NOTE_P (original) ? copy_debug_note (original, last)
                               : emit_copy_of_insn_after (original, last);
      if (JUMP_P (last))
        JUMP_LABEL (last) = JUMP_LABEL (original);
      if (taken
          && !invert_jump (as_a<rtx_jump_insn *> (last),
                           emit_label_after (gen_label_rtx (), original), 0))
        {
          while (last != jump)
            remove_insn (std::exchange (last, PREV_INSN (last)));
          return jump;
        }
    }
  SET_INSN_DELETED (jump);
  return last;
}

} // namespace

bool
has_jumps_to_thread (function *)
{
  return has_threaded_jumps ();
}

void
thread_handlers (function *)
{
  std::unordered_map<rtx_insn *, std::vector<step>> found;
  for (rtx_insn *insn = get_insns (); insn != nullptr; insn = NEXT_INSN (insn))
    if (std::vector<step> path;
        simplejump_p (insn) != 0
        && find_dispatch (insn, longest_dispatch, true, path))
      found.emplace (insn, std::move (path));

  variable_places places;
  for (rtx_insn *insn = get_insns (); insn != nullptr; insn = NEXT_INSN (insn))
    if (const auto path = found.find (insn); path == found.end ())
      places.read (insn);
    else
      {
        rtx dispatch = JUMP_LABEL (insn);
        rtx_insn *last = replace_with_copy (insn, path->second);
        give_own_scopes (NEXT_INSN (insn), last, dispatch);
        places.restore_after (insn, last);
        insn = last;
      }
  finish_scopes ();
}

} // namespace switchlower
