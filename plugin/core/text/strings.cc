#include "core/text/strings.h"

#include "core/text/describe.h"

#include <algorithm>
#include <sstream>

namespace switchlower::strings
{
namespace
{

std::string
quoted (std::string_view text)
{
  std::ostringstream out;
  out << '"' << std::oct;
  for (const unsigned char byte : text)
    if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\')
      out << '\\' << byte / 64 << byte / 8 % 8 << byte % 8;
    else
      out << byte;
  out << '"';
  return out.str ();
}

std::string
describe (const lookup &table)
{
  if (!table.words.empty ())
    return "a lookup by " + counted (table.words.size (), "word");
  if (table.horizon < table.longest)
    return "a lookup by " + counted (table.horizon, "leading byte");
  std::size_t bytes = 0;
  for_each_operation (table.slot, [&] (const operation &op) {
    bytes += op.code == opcode::fetch ? op.bits / 8 : 0;
  });
  return (table.end == extent::fixed ? "a lookup by "
                                     : "a lookup by length and ")
         + counted (bytes, "byte");
}

} // namespace

std::string
summary (const matcher &code)
{
  const bool walks = std::any_of (
      code.steps.begin (), code.steps.end (), [] (const step &s) {
        const auto *test = std::get_if<choice> (&s);
        return test != nullptr ? test->position.has_value ()
                               : std::holds_alternative<comparison> (s);
      });
  for (const step &s : code.steps)
    if (const auto *table = std::get_if<lookup> (&s))
      return describe (*table)
             + (walks ? ", with some literals tested apart" : "");
  return "a walk byte by byte";
}

std::string
why_no_gain (const chain &tests, const chain_outcome &planned, bool for_size)
{
  return std::string (for_size ? "this code is optimized for size, and " : "")
         + "a chain of " + std::to_string (count_literals (tests))
         + (for_size ? " is no larger than" : " is as quick as") + " a lookup ("
         + switchlower::describe (planned.price_as_written) + " against "
         + switchlower::describe (planned.price) + ")";
}

std::string
listing (const matcher &code)
{
  std::ostringstream out;
  const overloaded print{
    [&] (const leave &end) { out << "exit " << end.exit; },
    [&] (const choice &test) {
      out << (test.position ? "byte " + std::to_string (*test.position)
                            : "length");
      for (const branch &taken : test.branches)
        out << ", " << taken.low
            << (taken.high != taken.low ? ".." + std::to_string (taken.high)
                                        : "")
            << " -> " << taken.next;
      out << ", else " << test.otherwise;
    },
    [&] (const comparison &test) {
      out << quoted (test.text) << " at " << test.position << " -> "
          << test.equal << ", else " << test.otherwise;
    },
    [&] (const lookup &table) {
      out << describe (table);
      for (const entry &literal : table.entries)
        out << ", " << quoted (literal.text) << " -> " << literal.next;
      out << ", else " << table.otherwise;
    }
  };
  for (step_id id = code.root + 1; id-- > 0;)
    {
      out << ";;   " << id << ": ";
      std::visit (print, code.steps[id]);
      out << '\n';
    }
  return out.str ();
}

} // namespace switchlower::strings
