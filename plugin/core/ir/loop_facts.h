// What the loop around a dispatch is like.  These facts are read once, priced
// by the cost model, and nothing else decides by the loop.

#ifndef SWITCHLOWER_CORE_IR_LOOP_FACTS_H
#define SWITCHLOWER_CORE_IR_LOOP_FACTS_H

namespace switchlower
{

// Each role implies those before it.
enum class loop_role
{
  // The dispatch is in no loop.
  none,
  // It is one part of a loop's body.
  body,
  // Some of its arms leave the loop and others go straight round.
  scanner,
  // Only its arms leave the loop, and many go round: they are the handlers of
  // a program's instructions.
  interpreter
};

struct loop_facts
{
  loop_role role = loop_role::none;
  // The index goes round the loop and is mostly set to constants, so that GCC's
  // jump threading can take each state straight to its arm.
  bool index_is_state = false;
  // The loop does not change the index, so every branch on it is predicted.
  bool index_is_invariant = false;

  bool
  in_loop () const
  {
    return role >= loop_role::body;
  }

  bool
  ends_loop () const
  {
    return role >= loop_role::scanner;
  }
};

} // namespace switchlower

#endif
