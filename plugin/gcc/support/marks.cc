// In GIMPLE the marks are bits of the switch's subcode.  GCC does not use that
// of a switch, but keeps it when it copies, inlines or streams one.  In RTL
// they are a list of the function's tables, which are expanded in the order of
// their blocks and never copied.  A test has no spare bits, and is known by the
// location of its switch.

#include "gcc/support/marks.h"

#include "gcc/support/simple_pass.h"

namespace switchlower
{
namespace
{

constexpr unsigned planned_bit = 1;
constexpr unsigned threaded_bit = 2;
constexpr unsigned part_bit = 4;

struct function_marks
{
  bool any_planned = false;
  // For each switch in turn.
  std::vector<bool> threaded;
  // The numbers of the labels that head the threaded tables.
  std::set<int> threaded_tables;
};

function_marks current;
std::set<location_t> test_locations;
std::set<location_t> unthreaded_locations;

} // namespace

void
mark_planned (gswitch *stmt, bool threaded)
{
  stmt->subcode = planned_bit | (threaded ? threaded_bit : 0);
}

bool
is_planned (const gswitch *stmt)
{
  return (stmt->subcode & planned_bit) != 0;
}

bool
is_threaded (const gswitch *stmt)
{
  return (stmt->subcode & threaded_bit) != 0;
}

void
mark_part_of_site (gswitch *stmt)
{
  stmt->subcode = part_bit;
}

bool
is_part_of_site (const gimple *stmt)
{
  return is_a<const gswitch *> (stmt)
         && (stmt->subcode & (part_bit | planned_bit)) != 0;
}

void
mark_planned_tests (location_t location, bool may_thread)
{
  if (LOCATION_LOCUS (location) == UNKNOWN_LOCATION)
    return;
  test_locations.insert (LOCATION_LOCUS (location));
  if (!may_thread)
    unthreaded_locations.insert (LOCATION_LOCUS (location));
}

bool
has_planned_tests ()
{
  return !test_locations.empty ();
}

bool
is_planned_test (const rtx_insn *jump)
{
  return JUMP_P (jump) && any_condjump_p (jump) != 0
         && test_locations.count (LOCATION_LOCUS (INSN_LOCATION (jump))) != 0;
}

bool
forbids_threading (const rtx_insn *jump)
{
  return unthreaded_locations.count (LOCATION_LOCUS (INSN_LOCATION (jump)))
         != 0;
}

void
save_marks (function *fn)
{
  current = {};
  for (const gswitch *stmt : switches_in (fn))
    {
      current.any_planned = current.any_planned || is_planned (stmt);
      current.threaded.push_back (is_threaded (stmt));
    }
}

void
restore_marks (function *)
{
  if (std::count (current.threaded.begin (), current.threaded.end (), true)
      == 0)
    return;
  std::vector<int> tables;
  for (rtx_insn *insn = get_insns (); insn != nullptr; insn = NEXT_INSN (insn))
    if (rtx_insn *label = nullptr; tablejump_p (insn, &label, nullptr))
      tables.push_back (CODE_LABEL_NUMBER (label));
  std::sort (tables.begin (), tables.end ());
  // If the expander has dropped a switch, there is no telling which.
  if (tables.size () == current.threaded.size ())
    for (std::size_t i = 0; i < tables.size (); ++i)
      if (current.threaded[i])
        current.threaded_tables.insert (tables[i]);
}

bool
has_planned_jumps ()
{
  return current.any_planned;
}

bool
has_threaded_jumps ()
{
  return !current.threaded_tables.empty ();
}

bool
is_threaded_jump (const rtx_insn *jump)
{
  rtx_insn *label = nullptr;
  return tablejump_p (jump, &label, nullptr)
         && current.threaded_tables.count (CODE_LABEL_NUMBER (label)) != 0;
}

} // namespace switchlower
