// What a chain and a matcher do with a subject.

#include "core/strings/matcher.h"

#include "core/ir/plan.h"

#include <algorithm>
#include <set>

namespace switchlower::strings
{

reach
reach_of (const pattern &match)
{
  const std::size_t readable
      = std::max (match.seen.readable, match.bytes.size ());
  const bool terminated = match.bytes.find ('\0') != std::string::npos;
  return { readable,
           terminated ? SIZE_MAX : std::max (match.seen.scannable, readable) };
}

std::size_t
count_literals (const chain &tests)
{
  std::set<std::string_view> literals;
  for (const length_class &lengths : tests)
    for (const pattern &match : lengths.patterns)
      literals.insert (match.bytes);
  literals.erase ("");
  return literals.size ();
}

value
lookup::difference () const
{
  const bool size_is_implied
      = hash_implies_size || (shortest == longest && !stops_at_nul (end));
  value all
      = size_is_implied || (words.empty () && end == extent::terminated)
            ? nullptr
            : binary (opcode::bit_xor, size, load (sizes, slot, size->bits));
  for (std::size_t i = 0; i < words.size (); ++i)
    {
      const value one = binary (opcode::bit_xor, words[i],
                                load (stored_words[i], slot, words[i]->bits));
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
  using next = std::optional<step_id>;
  const overloaded follow{
    [] (const leave &) -> next { return std::nullopt; },
    [&] (const choice &test) -> next {
      if (test.position && *test.position >= bytes.size ())
        return test.otherwise;
      const std::uint64_t number
          = test.position ? static_cast<unsigned char> (bytes[*test.position])
                          : length;
      for (const branch &taken : test.branches)
        if (taken.low <= number && number <= taken.high)
          return taken.next;
      return test.otherwise;
    },
    [&] (const comparison &test) -> next {
      return test.position <= bytes.size ()
                     && starts_with (bytes.substr (test.position), test.text)
                 ? test.equal
                 : test.otherwise;
    },
    // That the lookup's values and tables do just this is proved apart.
    [&] (const lookup &table) -> next {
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
  std::vector<step_id> visited;
  for (next at = code.root; at; at = std::visit (follow, code.steps[*at]))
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
