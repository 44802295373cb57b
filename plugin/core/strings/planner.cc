// Literals that stand for the whole subject go into a lookup.  Prefixes go into
// a walk, which reads a byte only where the chain would have:
//
//   length -> hot literal -> early walk -> lookup -> late walk
//
// A lookup reads far into the subject.  So a prefix by which the chain leaves
// before it has looked that far is walked early; the others wait for a miss.

#include "core/strings/planner.h"

#include "core/cost/tuning.h"
#include "core/strings/lookup.h"
#include "core/strings/price.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace switchlower::strings
{
namespace
{

using pattern_list = std::vector<const pattern *>;

// The patterns of LENGTHS that can be a first match, in order.
pattern_list
unshadowed (const length_class &lengths)
{
  pattern_list live;
  std::set<std::string_view> earlier;
  for (const pattern &match : lengths.patterns)
    {
      const std::string_view bytes = match.bytes;
      bool shadowed = false;
      for (std::size_t size = 0; size <= bytes.size () && !shadowed; ++size)
        shadowed = earlier.count (bytes.substr (0, size)) != 0;
      if (!shadowed)
        live.push_back (&match);
      earlier.insert (bytes);
    }
  return live;
}

// The patterns of one class, by the step that tests them.  LATE ends with the
// empty pattern.
struct stages
{
  pattern_list early;
  pattern_list whole;
  pattern_list late;
};

// Sorts LIVE for a lookup that takes the patterns that are IS_WHOLE, and that
// may run on subjects whose reach is ENOUGH.
template <typename Whole, typename Enough>
stages
sort_into_stages (const pattern_list &live, Whole is_whole, Enough enough)
{
  if (!enough (reach_of (*live.back ())))
    return { {}, {}, live };

  std::set<std::string_view> sorted;
  for (const pattern *match : live)
    sorted.insert (match->bytes);
  const auto is_extended = [&] (std::string_view bytes) {
    const auto next = sorted.upper_bound (bytes);
    return next != sorted.end () && starts_with (*next, bytes);
  };

  std::vector<std::string_view> hazards;
  for (const pattern *match : live)
    if (!enough (reach_of (*match)))
      hazards.emplace_back (match->bytes);

  stages result;
  for (const pattern *match : live)
    if (std::any_of (hazards.begin (), hazards.end (), [&] (auto hazard) {
          return starts_with (match->bytes, hazard);
        }))
      result.early.push_back (match);
    else if (!match->bytes.empty () && is_whole (match->bytes)
             && !is_extended (match->bytes))
      result.whole.push_back (match);
    else
      result.late.push_back (match);
  return result;
}

bool
ends_at_first_nul (std::string_view bytes)
{
  return !bytes.empty () && bytes.find ('\0') == bytes.size () - 1;
}

stages
terminated_stages (const pattern_list &live)
{
  // Every subject that fits no pattern has been scanned this far.
  std::size_t longest = 0;
  for (const pattern *match : live)
    if (ends_at_first_nul (match->bytes)
        && match->bytes.size () <= reach_of (*live.back ()).scannable)
      longest = std::max (longest, match->bytes.size ());
  return sort_into_stages (
      live,
      [&] (std::string_view bytes) {
        return ends_at_first_nul (bytes) && bytes.size () <= longest;
      },
      [&] (const reach &seen) { return seen.scannable >= longest; });
}

stages
sized_stages (const pattern_list &live, std::size_t size, bool may_end_early)
{
  return sort_into_stages (
      live,
      [&] (std::string_view bytes) {
        return bytes.size () == size
               && !(may_end_early && bytes.find ('\0') != std::string::npos);
      },
      [&] (const reach &seen) {
        return (may_end_early ? seen.scannable : seen.readable) >= size;
      });
}

class planner
{
public:
  planner (const chain &tests, const chain_facts &facts,
           const cost_model &model, bool for_size, bool with_lookups)
      : m_tests (tests), m_facts (facts), m_model (model),
        m_for_size (for_size), m_with_lookups (with_lookups)
  {
    std::transform (tests.begin (), tests.end (), std::back_inserter (m_live),
                    unshadowed);
  }

  matcher
  run () &&
  {
    std::map<std::size_t, step_id> starts = plan_counted_classes ();
    for (std::size_t i = 0; i < m_tests.size (); ++i)
      if (starts.count (i) == 0)
        {
          enter_class (i);
          starts[i] = plan_class (m_live[i]);
        }
    m_code.root = test_hot_first (choose_by_length (starts));
    return std::move (m_code);
  }

private:
  // The steps that follow are for the lengths of class NUMBER.
  void
  enter_class (std::size_t number)
  {
    m_readable
        = m_facts.named.has (comparer::by_memcmp) ? tuning::longest_literal : 0;
    for (const pattern *match : m_live[number])
      m_readable = std::min (m_readable, reach_of (*match).readable);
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

  step_id
  test_hot_first (step_id rest)
  {
    for (std::size_t i = 0; i < m_tests.size (); ++i)
      for (const pattern *match : m_live[i])
        if (match->hot && can_go_first (*match, m_live[i]))
          {
            enter_class (i);
            const step_id test
                = compare (match->bytes, 0, exit_of (*match), rest);
            if (m_tests.size () == 1)
              return test;
            return add (choice{ std::nullopt,
                                { { m_tests[i].low, m_tests[i].high, test } },
                                rest });
          }
    return rest;
  }

  static bool
  can_go_first (const pattern &match, const pattern_list &live)
  {
    return std::none_of (live.begin (), live.end (), [&] (auto *other) {
      return other != &match && starts_with (other->bytes, match.bytes);
    });
  }

  // strcmp has to end at a NUL, and strncmp cannot see past one.
  comparer
  comparer_for (std::string_view text) const
  {
    const std::size_t nul = text.find ('\0');
    if (text.size () > 1 && nul == text.size () - 1
        && m_facts.called.has (comparer::by_strcmp))
      return comparer::by_strcmp;
    return text.size () > 1 && nul >= text.size () - 1
                   && m_facts.called.has (comparer::by_strncmp)
               ? comparer::by_strncmp
               : comparer::in_line;
  }

  // Tests BYTES from POSITION on.
  step_id
  compare (std::string_view bytes, std::size_t position, step_id equal,
           step_id otherwise)
  {
    const std::string text (bytes.substr (position));
    const comparer by = text.size () > 1 && bytes.size () <= m_readable
                            ? comparer::by_memcmp
                            : comparer_for (text);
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
    std::string_view shared = live.front ()->bytes;
    for (const pattern *match : live)
      shared = shared.substr (0, std::mismatch (shared.begin (), shared.end (),
                                                match->bytes.begin (),
                                                match->bytes.end ())
                                         .first
                                     - shared.begin ());
    if (shared.size () > position)
      return compare (shared, position, walk (live, shared.size (), otherwise),
                      otherwise);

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

  // One class by itself, whose length says nothing about its literals.
  step_id
  plan_class (const pattern_list &live)
  {
    const stages terminated = terminated_stages (live);
    const stages fixed
        = sized_stages (live, reach_of (*live.back ()).readable, false);
    const bool is_fixed = fixed.whole.size () > terminated.whole.size ();
    const stages &parts = is_fixed ? fixed : terminated;

    std::optional<lookup> table
        = look_up (parts.whole, is_fixed ? extent::fixed : extent::terminated);
    if (!table)
      return final_walk (live);
    return walk (parts.early, 0, add_lookup (*table, final_walk (parts.late)));
  }

  // The classes of one length that have literals of that length.
  std::pair<std::map<std::size_t, stages>, pattern_list>
  counted_stages (bool may_end_early) const
  {
    std::map<std::size_t, stages> classes;
    pattern_list literals;
    for (std::size_t i = 0; i < m_tests.size (); ++i)
      if (m_tests[i].low == m_tests[i].high)
        if (stages parts
            = sized_stages (m_live[i], m_tests[i].low, may_end_early);
            !parts.whole.empty ())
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
    const bool may_end_early = counted_stages (true).second.size ()
                               > counted_stages (false).second.size ();
    const auto [classes, literals] = counted_stages (may_end_early);
    std::optional<lookup> table = look_up (
        literals, may_end_early ? extent::counted_text : extent::counted);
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
  std::vector<pattern_list> m_live;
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
  chain_outcome best{ {}, {}, price_of (tests, facts, model), false, 0 };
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
        {
          best.added_tests = added_tests;
          best.chosen = std::move (code);
          best.price = price;
        }
    }

  best.is_better
      = model.score (best.price)
        < tuning::clearly_better * model.score (best.price_as_written);
  return best;
}

} // namespace switchlower::strings
