// GCC joins neighbouring cases into bit tests where it can, and what is left
// into jump tables.  A balanced tree then leads to these groups and to the
// cases that stay alone.

#include "core/search/stock.h"

#include "core/search/strategies.h"

#include <algorithm>
#include <array>
#include <set>

namespace switchlower
{
namespace
{

// GCC makes a jump table for this many cases, unless it is told otherwise.
constexpr std::size_t usual_table_cases = 5;
// It makes bit tests for this many cases that reach one, two or three arms.
constexpr std::array<std::size_t, 3> fewest_masked_cases{ 3, 5, 6 };

struct group
{
  interval keys;
  double weight;
  // A mask, a table, or a chain for a case that stays alone.
  lowering served_by;

  bool
  is_one_key () const
  {
    return keys.low == keys.high;
  }
};

using group_position = std::vector<group>::const_iterator;

// The cases of ALL.  GCC takes all arms to be equally likely.
std::vector<piece>
weighed_cases (const switch_problem &problem, const region &all)
{
  std::vector<double> cases_of (problem.arms.size ());
  std::vector<piece> cases;
  for (const piece &p : all.pieces)
    if (p.arm != problem.default_arm)
      {
        cases.push_back (p);
        ++cases_of[p.arm];
      }
  for (piece &p : cases)
    p.weight = 1 / cases_of[p.arm];
  return cases;
}

// How many of the CASES just before END could share bit tests, and whether they
// are enough for that.
std::pair<std::size_t, bool>
maskable_cases (const search &s, const std::vector<piece> &cases,
                std::size_t end)
{
  std::set<arm_id> arms{ cases[end - 1].arm };
  std::size_t count = 1;
  for (; count < end; ++count)
    {
      const piece &next = cases[end - 1 - count];
      if (cases[end - 1].high - next.low >= s.model.cpu ().word_bits - 1
          || (arms.size () == fewest_masked_cases.size ()
              && arms.count (next.arm) == 0))
        break;
      arms.insert (next.arm);
    }
  return { count, count >= fewest_masked_cases[arms.size () - 1] };
}

// How many of the CASES from FIRST up to END share a table with the last of
// them; 0 if too few would.
std::size_t
tabled_cases (const search &s, const std::vector<piece> &cases,
              std::size_t first, std::size_t end)
{
  double comparisons = 0;
  std::size_t count = 0;
  for (std::size_t i = end; i-- > first;)
    {
      comparisons += cases[i].low == cases[i].high ? 1 : 2;
      if (static_cast<double> (cases[end - 1].high - cases[i].low) + 1
          <= s.options.density () * comparisons)
        count = end - i;
    }
  const std::size_t fewest = s.options.fewest_table_cases > 0
                                 ? s.options.fewest_table_cases
                                 : usual_table_cases;
  return count >= std::max<std::size_t> (fewest, 2) ? count : 0;
}

// GCC makes its last group as long as it can, so this works backwards.
std::vector<group>
find_groups (const search &s, const std::vector<piece> &cases)
{
  std::vector<group> groups;
  std::size_t end = cases.size ();
  const auto take = [&] (std::size_t count, lowering served_by) {
    const interval keys{ cases[end - count].low, cases[end - 1].high };
    groups.push_back ({ keys, 0, served_by });
    for (; count > 0; --count)
      groups.back ().weight += cases[--end].weight;
  };
  const auto take_unmasked = [&] (std::size_t first) {
    while (end > first)
      if (const std::size_t count = tabled_cases (s, cases, first, end);
          count > 0 && s.options.allows (lowering::table))
        take (count, lowering::table);
      else
        take (1, lowering::chain);
  };
  for (std::size_t unseen = end; unseen > 0;)
    {
      const auto [count, are_enough] = maskable_cases (s, cases, unseen);
      if (are_enough && s.options.allows (lowering::mask))
        {
          take_unmasked (unseen);
          take (count, lowering::mask);
        }
      unseen -= count;
    }
  take_unmasked (0);
  std::reverse (groups.begin (), groups.end ());
  return groups;
}

// The group at the root of the tree for those from FIRST up to END.
group_position
pivot_of (group_position first, group_position end)
{
  if (end - first <= 2)
    return first;
  double half = 0;
  for (auto g = first; g != end; ++g)
    half += g->weight / 2;
  auto pivot = first;
  for (; pivot + 1 != end && pivot->weight <= half; ++pivot)
    half -= pivot->weight;
  return pivot;
}

class tree_builder
{
public:
  explicit tree_builder (const search &s) : m_search (s)
  {
  }

  // For LIVE, whose cases are in the groups from FIRST up to END.
  std::optional<plan>
  build (const region &live, group_position first, group_position end) const
  {
    if (live.only_arm ())
      return m_search.exit (live);
    if (end - first == 1 && first->served_by != lowering::chain)
      return by_slot (live, first->served_by);

    const auto pivot = pivot_of (first, end);
    const auto [below, own, above] = divided (live, pivot->keys);
    const auto one_key = [] (const group &g) { return g.is_one_key (); };
    // The range check of a group next to one key makes a further test needless.
    // Only a bound on the longest path calls for that much detail.
    const bool is_checked_anyway = end - first == 2 && pivot->is_one_key ()
                                   && (pivot + 1)->served_by != lowering::chain
                                   && m_search.model.cpu ().worst;
    if (end - first == 1 || is_checked_anyway
        || (end - first <= 3 && std::all_of (first, end, one_key)))
      {
        std::vector<group> others (first, end);
        others.erase (others.begin () + (pivot - first));
        return test (live, pivot->keys, { !below.empty (), !above.empty () },
                     m_search.exit (live.with (own)),
                     build (live.with (joined (below, above)), others.begin (),
                            others.end ()));
      }
    const auto side
        = [&] (const std::vector<piece> &pieces, auto from, auto to) {
            return build (live.with (pieces), from, to);
          };
    const bool three_way
        = pivot->is_one_key () && !below.empty () && !above.empty ();
    if (three_way)
      return test (live, pivot->keys, { true, true },
                   m_search.exit (live.with (own)),
                   test (live, { 0, pivot->keys.low }, { false, true },
                         side (below, first, pivot),
                         side (above, pivot + 1, end), true));
    if (pivot + 1 == end)
      return test (live, { 0, below.back ().high }, { false, true },
                   side (below, first, pivot),
                   side (joined (own, above), pivot, end));
    return test (live, { 0, pivot->keys.high }, { false, true },
                 side (joined (below, own), first, pivot + 1),
                 side (above, pivot + 1, end));
  }

private:
  // The pieces of LIVE below, within and above KEYS.
  static std::array<std::vector<piece>, 3>
  divided (const region &live, interval keys)
  {
    std::array<std::vector<piece>, 3> parts;
    for (const piece &p : live.pieces)
      parts[p.high < keys.low ? 0 : p.low <= keys.high ? 1 : 2].push_back (p);
    return parts;
  }

  static std::vector<piece>
  joined (std::vector<piece> lower, const std::vector<piece> &upper)
  {
    lower.insert (lower.end (), upper.begin (), upper.end ());
    return lower;
  }

  // If IS_COMPARED, the test before this one has made its comparison.
  std::optional<plan>
  test (const region &live, interval keys, neighbours others,
        const std::optional<plan> &yes, const std::optional<plan> &no,
        bool is_compared = false) const
  {
    if (!yes || !no)
      return {};
    const value condition = within (live, keys, others);
    plan whole = m_search.branch (
        condition,
        m_search.model.test (condition, is_compared ? condition : live.subject),
        *yes, *no);
    whole.uses |= { lowering::tree };
    return whole;
  }

  // A range check, with nothing but SERVED_BY behind it.
  std::optional<plan>
  by_slot (const region &live, lowering served_by) const
  {
    settings plain = m_search.options;
    plain.forced = {};
    plain.disabled
        |= switch_lowerings () - comparisons () - lowering_set{ served_by };
    plain.selects = plain.data_tables = false;
    search limited (m_search.problem, plain, m_search.model);
    contest best (limited, unbounded);
    propose_offset (limited, live, best);
    return best.winner ();
  }

  const search &m_search;
};

} // namespace

std::optional<plan>
stock_plan (const search &s, const region &all)
{
  if (all.pieces.size () > tuning::most_stock_pieces
      || s.options.median != median_rule::tuned
      || !(s.options.disabled & comparisons ()).empty ())
    return {};
  const std::vector<group> groups
      = find_groups (s, weighed_cases (s.problem, all));
  return tree_builder (s).build (all, groups.begin (), groups.end ());
}

} // namespace switchlower
