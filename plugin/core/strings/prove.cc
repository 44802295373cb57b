// Chain and matcher both ask only whether the subject starts with one of
// finitely many strings.  Take all prefixes of those strings: two subjects
// whose longest such prefix is the same get the same answers throughout.  So
// running chain and matcher once on each prefix covers every subject; it is no
// sample.

#include "core/strings/prove.h"

#include <algorithm>
#include <climits>
#include <set>
#include <unordered_map>

namespace switchlower::strings
{
namespace
{

// The proof for the lengths of one class.
class class_proof
{
public:
  class_proof (const length_class &lengths, const matcher &code)
      : m_lengths (lengths), m_code (code)
  {
    for (std::size_t i = 0; i < lengths.patterns.size (); ++i)
      {
        const std::string_view bytes = lengths.patterns[i].bytes;
        m_first_equal.try_emplace (bytes, i);
        for (std::size_t size = 0; size < bytes.size (); ++size)
          m_first_longer.try_emplace (bytes.substr (0, size), i);
        add_subject (bytes);
      }
  }

  flaw
  run ()
  {
    if (m_first_equal.count ("") == 0)
      return "the chain has no way out";
    for (m_pending = { { m_code.root, "" } }; !m_pending.empty ();)
      {
        const auto [id, known] = m_pending.back ();
        m_pending.pop_back ();
        add_subject (known);
        if (m_explored.emplace (id, known).second)
          if (flaw found = explore (m_code.steps[id], known))
            return found;
      }
    // In this order the first match of each prefix is known already.
    std::vector<std::size_t> match_by_size{ m_lengths.patterns.size () };
    for (const std::string &subject : m_subjects)
      {
        match_by_size.resize (subject.size () + 1);
        std::size_t match = match_by_size.back ();
        if (const auto found = m_first_equal.find (subject);
            found != m_first_equal.end ())
          match = std::min (match, found->second);
        match_by_size.push_back (match);
        if (flaw found = check (subject, match))
          return found;
      }
    return std::nullopt;
  }

private:
  void
  add_subject (std::string_view bytes)
  {
    while (m_subjects.emplace (bytes).second && !bytes.empty ())
      bytes.remove_suffix (1);
  }

  // Gathers the strings that NEXT asks for.  KNOWN is what the subject has been
  // found to start with.
  flaw
  explore (const step &next, const std::string &known)
  {
    if (const auto *test = std::get_if<choice> (&next))
      return test->position ? explore_byte (*test, known)
                            : explore_length (*test, known);
    if (const auto *test = std::get_if<comparison> (&next))
      {
        const std::size_t nul = test->text.find ('\0');
        if (test->position > known.size ())
          return "a byte is skipped";
        if ((test->by == comparer::by_strncmp && nul < test->text.size () - 1)
            || (test->by == comparer::by_strcmp
                && nul != test->text.size () - 1))
          return "a call would not end where its text does";
        m_pending.emplace_back (test->equal,
                                known.substr (0, test->position) + test->text);
        m_pending.emplace_back (test->otherwise, "");
      }
    if (const auto *table = std::get_if<lookup> (&next))
      {
        const std::uint64_t length = m_lengths.low;
        if (table->is_counted ()
            && (length != m_lengths.high || length < table->shortest
                || length > table->longest))
          return "a length that a lookup does not cover reaches it";
        for (const entry &literal : table->entries)
          if (!table->is_counted () || literal.text.size () == length)
            m_pending.emplace_back (literal.next, literal.text);
        m_pending.emplace_back (table->otherwise, "");
      }
    return std::nullopt;
  }

  flaw
  explore_byte (const choice &test, const std::string &known)
  {
    if (*test.position > known.size ())
      return "a byte is skipped";
    for (const branch &taken : test.branches)
      if (taken.low != taken.high || taken.low > UCHAR_MAX)
        return "a branch is not one byte";
      else
        m_pending.emplace_back (taken.next,
                                known.substr (0, *test.position)
                                    + static_cast<char> (taken.low));
    m_pending.emplace_back (test.otherwise, "");
    return std::nullopt;
  }

  flaw
  explore_length (const choice &test, const std::string &known)
  {
    for (const branch &taken : test.branches)
      if (taken.low <= m_lengths.high && m_lengths.low <= taken.high)
        {
          if (taken.low > m_lengths.low || taken.high < m_lengths.high)
            return "lengths that the chain treats alike are told apart";
          m_pending.emplace_back (taken.next, known);
          return std::nullopt;
        }
    m_pending.emplace_back (test.otherwise, known);
    return std::nullopt;
  }

  // Whether NEXT stays within what the chain reads of SUBJECT, whose first
  // match is number MATCH.
  bool
  reads_safely (const step &next, std::string_view subject,
                std::size_t match) const
  {
    const reach seen = reach_of (m_lengths.patterns[match]);
    // The chain reads a byte if a pattern that it tries agrees up to there.
    const auto chain_reads = [&] (std::size_t position) {
      const auto found = m_first_longer.find (subject.substr (0, position));
      return position <= subject.size () && found != m_first_longer.end ()
             && found->second <= match;
    };

    if (const auto *test = std::get_if<choice> (&next))
      return !test->position || chain_reads (*test->position);
    if (const auto *test = std::get_if<comparison> (&next))
      {
        if (test->by == comparer::by_memcmp)
          return seen.readable >= test->position + test->text.size ();
        const std::string_view rest
            = subject.substr (std::min (test->position, subject.size ()));
        const std::size_t agreed
            = std::mismatch (test->text.begin (), test->text.end () - 1,
                             rest.begin (), rest.end ())
                  .first
              - test->text.begin ();
        return chain_reads (test->position + agreed);
      }
    if (const auto *table = std::get_if<lookup> (&next))
      return allowed_size (seen, table->end)
             >= (table->is_counted () ? m_lengths.low : table->longest);
    return true;
  }

  flaw
  check (std::string_view subject, std::size_t match) const
  {
    const std::vector<step_id> visited = route (m_code, m_lengths.low, subject);
    for (const step_id id : visited)
      if (!reads_safely (m_code.steps[id], subject, match))
        return "step " + std::to_string (id) + " may read too far";
    if (std::get<leave> (m_code.steps[visited.back ()]).exit
        != m_lengths.patterns[match].exit)
      return "pattern " + std::to_string (match) + " takes the wrong exit";
    return std::nullopt;
  }

  const length_class &m_lengths;
  const matcher &m_code;
  std::unordered_map<std::string_view, std::size_t> m_first_equal;
  std::unordered_map<std::string_view, std::size_t> m_first_longer;
  std::set<std::string> m_subjects;
  std::vector<std::pair<step_id, std::string>> m_pending;
  std::set<std::pair<step_id, std::string>> m_explored;
};

} // namespace

flaw
find_flaw (const chain &tests, const matcher &code)
{
  for (const step &each : code.steps)
    if (const auto *table = std::get_if<lookup> (&each))
      if (flaw found = find_flaw (*table))
        return found;
  for (const length_class &lengths : tests)
    if (flaw found = class_proof (lengths, code).run ())
      return found;
  return std::nullopt;
}

} // namespace switchlower::strings
