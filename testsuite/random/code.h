/* The generator's one idea: every statement is made twice, as source text and
   as a closure that does the same to a model of the program's state.  The
   closures are the oracle, and they share nothing with the plugin or GCC.

   A generated function is `u32 f (const u64 *t, u32 s)'.  It reads its inputs
   from the tape T.  The model invents each input when it first needs it and
   records it, so that every switch sees the values that are worth trying.  */

#ifndef SWITCHLOWER_RANDOM_CODE_H
#define SWITCHLOWER_RANDOM_CODE_H

#include "dice.h"

#include <array>
#include <functional>
#include <memory>
#include <sstream>
#include <string>
#include <utility>

namespace switchlower::random
{

template <typename... Parts>
std::string
text (const Parts &...parts)
{
  std::ostringstream stream;
  (stream << ... << parts);
  return stream.str ();
}

/* One call of a generated function.  subject.h declares the real state.  */
struct machine
{
  dice &inputs;
  std::vector<u128> variables;
  u32 s = 0;
  u32 trace = 0;
  u32 sink = 0;
  std::array<u32, 8> cells{};
  std::size_t target_arm = 0; /* Where flow::goto_arm leads.  */
  std::vector<u64> tape{};

  /* The value of `*t++' where it is a condition.  */
  bool
  flag (u32 chance)
  {
    return tape.emplace_back (inputs.percent (chance)) != 0;
  }

  void
  note (u32 value)
  {
    trace = trace * 33 + value;
  }
};

/* How a statement ends.  */
enum class flow
{
  next,
  leave_switch,
  next_iteration,
  goto_arm,
  thrown,
  long_jump,
  returned
};

struct code
{
  std::string source;
  std::function<flow (machine &)> run = [] (machine &) { return flow::next; };
};

/* A statement that always goes on to the next.  */
template <typename Effect>
code
simple (std::string source, Effect effect)
{
  return { std::move (source) + ' ', [effect] (machine &m) {
            effect (m);
            return flow::next;
          } };
}

inline code
operator+ (code first, code second)
{
  return { first.source + second.source,
           [a = std::move (first.run),
            b = std::move (second.run)] (machine &m) {
             const flow ending = a (m);
             return ending == flow::next ? b (m) : ending;
           } };
}

/* The inputs that one switch is to see, handed out in turn.  */
struct probes
{
  std::vector<u128> values;
  std::size_t used = 0;
};

/* What the compiler under test accepts.  */
struct dialect
{
  bool int128 = false;
  bool bitint = false;
  bool exceptions = false;
  bool transactions = false;
  bool reals = true;
};

/* A function that is being generated.  */
struct function
{
  dice choose;
  dialect has;
  bool opens_large = false; /* Its first switch has 1,000 labels or more.  */
  std::string declarations{};
  std::size_t names = 0;
  std::size_t switches = 0;
  std::vector<std::shared_ptr<probes>> all_probes{};

  /* Declares a variable, and returns its place in machine::variables.  */
  std::size_t
  declare (const std::string &type)
  {
    declarations += text ("  ", type, " v", names, ";\n");
    return names++;
  }
};

} // namespace switchlower::random

#endif
