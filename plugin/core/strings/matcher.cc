// What a matcher does with a subject.

#include "core/strings/matcher.h"

#include <algorithm>

namespace switchlower::strings
{
namespace
{

struct follow
{
  std::uint64_t length;
  std::string_view bytes;

  std::optional<step_id>
  operator() (const leave &) const
  {
    return std::nullopt;
  }

  std::optional<step_id>
  operator() (const choice &test) const
  {
    if (test.position && *test.position >= bytes.size ())
      return test.otherwise;
    const std::uint64_t number
        = test.position ? static_cast<unsigned char> (bytes[*test.position])
                        : length;
    for (const branch &taken : test.branches)
      if (taken.low <= number && number <= taken.high)
        return taken.next;
    return test.otherwise;
  }

  std::optional<step_id>
  operator() (const comparison &test) const
  {
    return test.position <= bytes.size ()
                   && starts_with (bytes.substr (test.position), test.text)
               ? test.equal
               : test.otherwise;
  }

  // That the lookup's values and tables do just this is proved apart.
  std::optional<step_id>
  operator() (const lookup &table) const
  {
    const std::uint64_t size = table.end == extent::terminated
                                   ? bytes.find ('\0') + 1
                               : table.is_counted () ? length
                                                     : table.longest;
    const std::string_view text = bytes.substr (0, size);
    const auto found = std::partition_point (
        table.entries.begin (), table.entries.end (),
        [text] (const entry &literal) { return literal.text < text; });
    return size == text.size () && found != table.entries.end ()
                   && found->text == text
               ? found->next
               : table.otherwise;
  }
};

} // namespace

value
lookup::difference () const
{
  const bool size_is_implied = shortest == longest && !stops_at_nul ();
  value all
      = size_is_implied || (words.empty () && end == extent::terminated)
            ? nullptr
            : binary (opcode::bit_xor, size, load (sizes, slot, size->bits));
  const auto stored = std::make_shared<const table> (stored_words);
  for (std::size_t i = 0; i < words.size (); ++i)
    {
      const value one = binary (
          opcode::bit_xor, words[i],
          load (stored, binary (opcode::add, slot, i * sizes.entries.size ()),
                words[i]->bits));
      all = all ? binary (opcode::bit_or, all, one) : one;
    }
  return all ? all : constant (0, size->bits);
}

value
lookup::pool_offset () const
{
  return load (offsets, slot, size->bits);
}

value
lookup::pool_count () const
{
  return end == extent::terminated && by != comparer::by_strcmp
             ? load (sizes, slot, size->bits)
             : size;
}

std::vector<step_id>
route (const matcher &code, std::uint64_t length, std::string_view bytes)
{
  std::vector<step_id> visited;
  for (std::optional<step_id> at = code.root; at;
       at = std::visit (follow{ length, bytes }, code.steps[*at]))
    visited.push_back (*at);
  return visited;
}

flows
flows_of (const matcher &code, const chain &tests)
{
  flows all (code.steps.size ());
  for (const length_class &lengths : tests)
    for (const pattern &match : lengths.patterns)
      {
        const std::vector<step_id> way = route (code, lengths.low, match.bytes);
        for (std::size_t i = 1; i < way.size (); ++i)
          all[way[i - 1]][way[i]] += match.weight;
      }
  return all;
}

} // namespace switchlower::strings
