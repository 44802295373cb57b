// Literals that stand for the whole subject go into a lookup.  Prefixes go into
// a walk, which reads a byte only where the chain would have:
//
//   length -> hot literal -> early walk -> lookup -> late walk
//
// A lookup reads far into the subject.  So a prefix by which the chain leaves
// before it has looked that far is walked early; the others wait for a miss.

#include "core/strings/planner.h"

#include "core/cost/tuning.h"

#include <algorithm>
#include <cassert>
#include <set>
#include <tuple>

namespace switchlower::strings
{
namespace
{

using pattern_list = std::vector<const pattern *>;

// The patterns of one class, by the step that tests them.  If any are WHOLE,
// LATE ends with the empty pattern.
struct stages
{
  pattern_list early;
  pattern_list whole;
  pattern_list late;
};

// Whether a lookup with this END, of subjects up to SIZE, can find BYTES.
bool
is_whole (std::string_view bytes, extent end, std::size_t size)
{
  const std::size_t nul = bytes.find ('\0');
  if (bytes.empty () || end == extent::terminated)
    return nul < size && nul + 1 == bytes.size ();
  return bytes.size () == size && (!stops_at_nul (end) || nul >= size);
}

// Sorts the patterns of LENGTHS for such a lookup.
stages
sort_into_stages (const length_class &lengths, extent end, std::size_t size)
{
  std::set<std::string_view> sorted;
  std::vector<std::string_view> hazards;
  for (const pattern &match : lengths.patterns)
    {
      sorted.insert (match.bytes);
      if (allowed_size (reach_of (match), end) < size)
        hazards.emplace_back (match.bytes);
    }
  stages result;
  for (const pattern &match : lengths.patterns)
    {
      const auto next = sorted.upper_bound (match.bytes);
      const bool is_extended
          = next != sorted.end () && starts_with (*next, match.bytes);
      const bool is_early
          = std::any_of (hazards.begin (), hazards.end (), [&] (auto hazard) {
              return starts_with (match.bytes, hazard);
            });
      (is_early                                            ? result.early
       : is_whole (match.bytes, end, size) && !is_extended ? result.whole
                                                           : result.late)
          .push_back (&match);
    }
  return result;
}

class planner
{
public:
  planner (const chain &tests, const chain_facts &facts,
           const cost_model &model, bool for_size, bool with_lookups)
      : m_tests (tests), m_facts (facts), m_model (model),
        m_for_size (for_size), m_with_lookups (with_lookups)
  {
  }

  matcher
  run () &&
  {
    std::map<std::size_t, step_id> starts = plan_counted_classes ();
    for (std::size_t i = 0; i < m_tests.size (); ++i)
      if (starts.count (i) == 0)
        starts[i] = plan_class (enter_class (i));
    m_code.root = test_hot_first (choose_by_length (starts));
    return std::move (m_code);
  }

private:
  // The steps that follow are for the lengths of class NUMBER.
  const length_class &
  enter_class (std::size_t number)
  {
    m_readable
        = m_facts.named.has (comparer::by_memcmp) ? tuning::longest_literal : 0;
    for (const pattern &match : m_tests[number].patterns)
      m_readable = std::min (m_readable, reach_of (match).readable);
    return m_tests[number];
  }

  step_id
  add (step next)
  {
    m_code.steps.push_back (std::move (next));
    return m_code.steps.size () - 1;
  }

  step_id
  exit_of (const pattern &match)
  {
    const auto [known, is_new] = m_exits.try_emplace (match.exit);
    if (is_new)
      known->second = add (leave{ match.exit });
    return known->second;
  }

  // STARTS maps classes to steps.  Other lengths do not occur.
  step_id
  choose_by_length (const std::map<std::size_t, step_id> &starts)
  {
    choice test{ std::nullopt, {}, starts.rbegin ()->second };
    for (const auto &[index, next] : starts)
      if (next != test.otherwise)
        test.branches.push_back (
            { m_tests[index].low, m_tests[index].high, next });
    return test.branches.empty () ? test.otherwise : add (test);
  }

  // A literal that another extends cannot go first.
  step_id
  test_hot_first (step_id rest)
  {
    for (std::size_t i = 0; i < m_tests.size (); ++i)
      for (const pattern &match : m_tests[i].patterns)
        if (match.hot
            && std::none_of (&m_tests[i].patterns.front (), &match,
                             [&] (const pattern &earlier) {
                               return starts_with (earlier.bytes, match.bytes);
                             }))
          {
            const length_class &lengths = enter_class (i);
            const branch hit{ lengths.low, lengths.high,
                              compare (match.bytes, 0, exit_of (match), rest) };
            return m_tests.size () == 1 ? hit.next
                                        : add (choice{ {}, { hit }, rest });
          }
    return rest;
  }

  // Tests BYTES from POSITION on.  strcmp has to end at a NUL, and strncmp
  // cannot see past one.
  step_id
  compare (std::string_view bytes, std::size_t position, step_id equal,
           step_id otherwise)
  {
    const std::string text (bytes.substr (position));
    const std::size_t nul = text.find ('\0');
    const std::size_t last = text.size () - 1;
    const comparer by
        = text.size () <= 1             ? comparer::in_line
          : bytes.size () <= m_readable ? comparer::by_memcmp
          : nul == last && m_facts.called.has (comparer::by_strcmp)
              ? comparer::by_strcmp
          : nul >= last && m_facts.called.has (comparer::by_strncmp)
              ? comparer::by_strncmp
              : comparer::in_line;
    if (by != comparer::in_line || text.size () > tuning::unrolled_bytes)
      return add (comparison{ position, text, by, equal, otherwise });
    for (std::size_t at = bytes.size (); at-- > position;)
      equal = add (comparison{ at, { bytes[at] }, by, equal, otherwise });
    return equal;
  }

  // Finds the first match in LIVE, whose patterns agree with the subject up to
  // POSITION.  A pattern comes after those that extend it.
  step_id
  walk (pattern_list live, std::size_t position, step_id otherwise)
  {
    if (!live.empty () && live.back ()->bytes.size () == position)
      {
        otherwise = exit_of (*live.back ());
        live.pop_back ();
      }
    if (live.empty ())
      return otherwise;
    assert (live.front ()->bytes.size () > position);

    // Many lengths test the same prefixes.
    std::vector<std::pair<std::string_view, std::size_t>> contents;
    for (const pattern *match : live)
      contents.emplace_back (match->bytes, match->exit);
    const auto [known, is_new] = m_walks.try_emplace (
        { std::move (contents), position, otherwise, m_readable });
    if (is_new)
      known->second = branch_out (live, position, otherwise);
    return known->second;
  }

  step_id
  branch_out (const pattern_list &live, std::size_t position, step_id otherwise)
  {
    const std::string &first = live.front ()->bytes;
    auto shared = first.end ();
    for (const pattern *match : live)
      shared = std::mismatch (first.begin (), shared, match->bytes.begin (),
                              match->bytes.end ())
                   .first;
    if (const std::size_t size = shared - first.begin (); size > position)
      return compare (first.substr (0, size), position,
                      walk (live, size, otherwise), otherwise);

    std::map<unsigned char, pattern_list> by_byte;
    for (const pattern *match : live)
      by_byte[match->bytes[position]].push_back (match);
    choice test{ position, {}, otherwise };
    for (const auto &[byte, group] : by_byte)
      test.branches.push_back (
          { byte, byte, walk (group, position + 1, otherwise) });
    return add (test);
  }

  // The walk that ends with the empty pattern, and so with no other way out.
  step_id
  final_walk (const pattern_list &live)
  {
    return walk (live, 0, exit_of (*live.back ()));
  }

  std::optional<lookup>
  look_up (const pattern_list &literals, extent end)
  {
    if (!m_with_lookups || literals.size () < tuning::fewest_for_lookup)
      return std::nullopt;
    std::vector<entry> entries;
    for (const pattern *match : literals)
      entries.push_back ({ match->bytes, 0, exit_of (*match) });
    return make_lookup (std::move (entries), end, m_facts, m_model, m_for_size);
  }

  // Constants are selected; a jump to an arm is mispredicted anyway, and had
  // better not wait for that.
  step_id
  add_lookup (lookup table, step_id otherwise)
  {
    table.otherwise = otherwise;
    table.branches_on_miss
        = !m_facts.miss_gives_constant || !m_model.cpu ().select
          || !std::holds_alternative<leave> (m_code.steps[otherwise]);
    return add (std::move (table));
  }

  // Every subject pays for the words of the longest literal.  This is a size in
  // whole words that all but a few of the literals have at most.
  std::size_t
  usual_size () const
  {
    std::set<std::pair<std::size_t, std::string_view>> by_size;
    for (const length_class &lengths : m_tests)
      for (const pattern &match : lengths.patterns)
        by_size.emplace (match.bytes.size (), match.bytes);
    const std::size_t few = by_size.size () / tuning::literals_per_outlier;
    const std::size_t size
        = (std::next (by_size.rbegin (), few)->first + 7) / 8 * 8;
    return reads_words (m_model.cpu ()) && !m_for_size
                   && size <= 8 * tuning::most_words
               ? size
               : SIZE_MAX;
  }

  // One class by itself, whose length says nothing about its literals.
  step_id
  plan_class (const length_class &lengths)
  {
    // Every subject that fits no pattern has been read this far.
    const reach missed = reach_of (lengths.patterns.back ());
    std::size_t longest = 0;
    pattern_list all;
    for (const pattern &match : lengths.patterns)
      {
        all.push_back (&match);
        if (is_whole (match.bytes, extent::terminated, missed.scannable))
          longest = std::max (longest, match.bytes.size ());
      }
    // Leaving some out makes a miss a branch, so it has to spare a call.
    if (longest > 8 * tuning::most_words)
      longest = std::min (longest, m_usual_size);
    const stages ended
        = sort_into_stages (lengths, extent::terminated, longest);
    const stages fixed
        = sort_into_stages (lengths, extent::fixed, missed.readable);
    const bool is_fixed = fixed.whole.size () > ended.whole.size ();
    const stages &parts = is_fixed ? fixed : ended;
    std::optional<lookup> table
        = look_up (parts.whole, is_fixed ? extent::fixed : extent::terminated);
    if (!table)
      return final_walk (all);
    return walk (parts.early, 0, add_lookup (*table, final_walk (parts.late)));
  }

  // The classes of one length that have literals of that length.
  std::pair<std::map<std::size_t, stages>, pattern_list>
  counted_stages (extent end) const
  {
    std::map<std::size_t, stages> classes;
    pattern_list literals;
    for (std::size_t i = 0; i < m_tests.size (); ++i)
      if (stages parts = sort_into_stages (m_tests[i], end, m_tests[i].low);
          m_tests[i].low == m_tests[i].high && m_tests[i].low <= m_usual_size
          && !parts.whole.empty ())
        {
          literals.insert (literals.end (), parts.whole.begin (),
                           parts.whole.end ());
          classes[i] = std::move (parts);
        }
    return { classes, literals };
  }

  // Gives those classes one lookup, and returns where each of them starts.
  std::map<std::size_t, step_id>
  plan_counted_classes ()
  {
    const extent end = counted_stages (extent::counted_text).second.size ()
                               > counted_stages (extent::counted).second.size ()
                           ? extent::counted_text
                           : extent::counted;
    const auto [classes, literals] = counted_stages (end);
    std::optional<lookup> table = look_up (literals, end);
    if (!table)
      return {};

    std::map<std::size_t, step_id> starts;
    for (const auto &[index, parts] : classes)
      {
        enter_class (index);
        starts[index] = final_walk (parts.late);
      }
    const step_id shared = add_lookup (*table, choose_by_length (starts));
    for (const auto &[index, parts] : classes)
      {
        enter_class (index);
        starts[index] = walk (parts.early, 0, shared);
      }
    return starts;
  }

  const chain &m_tests;
  const chain_facts &m_facts;
  const cost_model &m_model;
  bool m_for_size;
  bool m_with_lookups;
  const std::size_t m_usual_size = usual_size ();
  matcher m_code;
  std::map<std::size_t, step_id> m_exits;
  std::map<std::tuple<std::vector<std::pair<std::string_view, std::size_t>>,
                      std::size_t, step_id, std::size_t>,
           step_id>
      m_walks;
  // How much of any subject of the current class memcmp may read.
  std::size_t m_readable = 0;
};

long
count_added_tests (const matcher &code, const chain &tests,
                   const chain_facts &facts)
{
  const auto literals = static_cast<long> (count_literals (tests));
  long count = facts.is_reentered ? literals : -literals;
  for (const step &each : code.steps)
    if (const auto *test = std::get_if<choice> (&each))
      count += static_cast<long> (test->branches.size ());
    else if (!std::holds_alternative<leave> (each))
      count += std::holds_alternative<lookup> (each)
                   ? tuning::tests_like_a_lookup
                   : 1;
  return count;
}

} // namespace

chain_outcome
plan_chain (const chain &tests, const chain_facts &facts,
            const loop_facts &loop, const settings &options,
            const target &platform, long room)
{
  const cost_model model (platform, loop, count_literals (tests), options);
  const cost as_written = price_of (tests, facts, model);
  chain_outcome best{};
  for (const bool with_lookups : { true, false })
    {
      matcher code
          = planner (tests, facts, model, options.for_size, with_lookups)
                .run ();
      const cost price = price_of (code, tests, facts, model);
      const long added_tests = count_added_tests (code, tests, facts);
      if (with_lookups
          || (added_tests <= room
              && model.score (price) < model.score (best.price)))
        best = { std::move (code), price, as_written, false, added_tests };
    }
  best.is_better = model.score (best.price)
                   < tuning::clearly_better * model.score (as_written);
  return best;
}

} // namespace switchlower::strings
