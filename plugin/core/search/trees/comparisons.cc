// The best tree of comparisons for a small region.
//
//   if (x - 100 <= 99) ...  else if (x <= 7) ...  else if (x == 300) ...
//
// For a few pieces every interval test is tried at every node.  For more, a
// node either splits its pieces in two or starts a linear tail, which tests
// the heaviest piece each time.  The cost decides how lopsided the tree gets.

#include "core/search/strategies.h"

#include <algorithm>
#include <numeric>

namespace switchlower
{
namespace
{

// Pieces by position.
using subset = std::uint64_t;

int
lowest (subset s)
{
  return __builtin_ctzll (s);
}

int
highest (subset s)
{
  return 63 - __builtin_clzll (s);
}

subset
between (int first, int last)
{
  return (~subset{ 0 } << first) & (~subset{ 0 } >> (63 - last));
}

class tree_search
{
public:
  tree_search (const search &s, const region &live)
      : m_search (s), m_live (live), m_count (live.pieces.size ()),
        m_exhaustive (live.thorough
                      && m_count <= tuning::pieces_for_every_tree),
        m_splits (wanted (lowering::tree, lowering::chain)),
        m_tails (wanted (lowering::chain, lowering::tree)),
        m_intervals (s.options.allows (lowering::interval)),
        m_second_branch (s.model.test (live.subject, live.subject)),
        m_by_weight (m_count), m_same_arm (m_count),
        m_test_numbers (m_count * (m_count + 2)),
        m_memo (m_exhaustive ? std::size_t{ 1 } << m_count : m_count * m_count)
  {
    const std::vector<piece> &pieces = live.pieces;
    m_tests.reserve (4 * m_count);
    std::iota (m_by_weight.begin (), m_by_weight.end (), 0);
    std::stable_sort (
        m_by_weight.begin (), m_by_weight.end (),
        [&] (int a, int b) { return pieces[a].weight > pieces[b].weight; });
    for (std::size_t i = 0; i < m_count; ++i)
      {
        for (std::size_t j = 0; j < m_count; ++j)
          if (pieces[i].arm == pieces[j].arm)
            m_same_arm[i] |= subset{ 1 } << j;
        if (pieces[i].arm == s.problem.default_arm)
          m_default = m_same_arm[i];
      }
  }

  double
  best_score ()
  {
    return best (all (), m_live.weight ()).score;
  }

  plan
  best_plan ()
  {
    return build (all ());
  }

private:
  struct test
  {
    value condition;
    test_price price;
  };

  // Test for the pieces FIRST to LAST; no test if FIRST is negative.
  struct choice
  {
    double score = -1;
    int first = -1;
    int last = -1;
    // The same comparison then tells the pieces below from those above.
    bool three_way = false;
  };

  bool
  wanted (lowering one, lowering other) const
  {
    const settings &options = m_search.options;
    return options.allows (one)
           && (options.forces (one) || !options.forces (other));
  }

  subset
  all () const
  {
    return between (0, static_cast<int> (m_count) - 1);
  }

  bool
  is_range (int position) const
  {
    return m_live.pieces[position].low != m_live.pieces[position].high;
  }

  bool
  needs_subtraction (subset s, int first, int last) const
  {
    return first != lowest (s) && last != highest (s)
           && (first != last || is_range (first));
  }

  const test &
  test_for (subset s, int first, int last)
  {
    const bool one_key = first == last && !is_range (first);
    const neighbours others{ one_key || first != lowest (s),
                             one_key || last != highest (s) };
    std::uint16_t &number
        = m_test_numbers[!others.below   ? m_count * m_count + last
                         : !others.above ? m_count * (m_count + 1) + first
                                         : m_count * first + last];
    if (number == 0)
      number = add_test (first, last, others);
    return m_tests[number - 1];
  }

  [[gnu::noinline]] std::uint16_t
  add_test (int first, int last, neighbours others)
  {
    // With nothing below, the first key does not matter, but for making the
    // test an ordering and not an equality.
    const interval keys{ others.below ? m_live.pieces[first].low : 0,
                         others.above ? m_live.pieces[last].high
                                      : low_bits (m_live.space.bits) };
    value condition = within (m_live, keys, others);
    const test_price price = m_search.model.test (condition, m_live.subject);
    m_tests.push_back ({ std::move (condition), price });
    return m_tests.size ();
  }

  void
  consider (subset s, double weight, int first, int last, double inner_weight,
            choice &chosen)
  {
    const subset inner = s & between (first, last);
    const double outer_weight = weight - inner_weight;
    double score = m_search.model.score (m_search.model.branch (
        test_for (s, first, last).price, inner_weight, outer_weight));
    if (score < chosen.score)
      score += best (inner, inner_weight).score;
    if (score >= chosen.score)
      return;
    score += best (s & ~inner, outer_weight).score;
    if (score < chosen.score)
      chosen = { score, first, last };
  }

  // Every test for an interval that starts at FIRST.
  void
  consider_from (subset s, double weight, int first, choice &chosen)
  {
    double inner_weight = 0;
    for (subset rest = s >> first << first; rest != 0; rest &= rest - 1)
      {
        const int last = lowest (rest);
        inner_weight += m_live.pieces[last].weight;
        if ((s & ~between (first, last)) != 0
            && (m_intervals || !needs_subtraction (s, first, last)))
          consider (s, weight, first, last, inner_weight, chosen);
      }
  }

  void
  consider_three_way (subset s, double weight, choice &chosen)
  {
    double below_weight = m_live.pieces[lowest (s)].weight;
    for (subset rest = s & (s - 1); (rest & (rest - 1)) != 0; rest &= rest - 1)
      {
        const int middle = lowest (rest);
        const double own = m_live.pieces[middle].weight;
        const double above_weight = weight - below_weight - own;
        if (!is_range (middle))
          {
            const cost_model &model = m_search.model;
            double score = model.score (
                model.branch (test_for (s, middle, middle).price, own,
                              weight - own)
                + model.branch (m_second_branch, below_weight, above_weight));
            if (score < chosen.score)
              score += best (s & ~rest, below_weight).score;
            if (score < chosen.score)
              score += best (rest & (rest - 1), above_weight).score;
            if (score < chosen.score)
              chosen = { score, middle, middle, true };
          }
        below_weight += own;
      }
  }

  // The arm that a linear tail leaves for last needs no test.
  void
  consider_tail (subset s, double weight, choice &chosen)
  {
    const auto member = [s] (int i) { return (s >> i & 1) != 0; };
    const subset untested
        = (s & m_default) != 0
              ? m_default
              : m_same_arm[*std::find_if (m_by_weight.rbegin (),
                                          m_by_weight.rend (), member)];
    const int tests = __builtin_popcountll (s & ~untested);
    if (m_splits && tests > (m_tails ? tuning::longest_tail : 1))
      return;
    for (const int i : m_by_weight)
      if (((s & ~untested) >> i & 1) != 0)
        {
          if (m_intervals || !needs_subtraction (s, i, i))
            consider (s, weight, i, i, m_live.pieces[i].weight, chosen);
          return;
        }
  }

  // Most calls find their answer at hand, so this part is inlined.
  [[gnu::always_inline]] choice
  best (subset s, double weight)
  {
    const int first = lowest (s);
    const int last = highest (s);
    if ((s & ~m_same_arm[first]) == 0)
      return { 0 };
    choice *memo = m_exhaustive ? &m_memo[s]
                   : s == between (first, last)
                       ? &m_memo[m_count * first + last]
                       : nullptr;
    if (memo == nullptr)
      return choose (s, weight);
    if (memo->score < 0)
      *memo = choose (s, weight);
    return *memo;
  }

  choice
  choose (subset s, double weight)
  {
    const int first = lowest (s);
    const bool unbroken = s == between (first, highest (s));
    choice chosen{ unbounded };
    if (m_exhaustive && m_splits && m_tails)
      for (subset rest = s; rest != 0; rest &= rest - 1)
        consider_from (s, weight, lowest (rest), chosen);
    else
      {
        consider_tail (s, weight, chosen);
        if (unbroken && m_splits)
          consider_from (s, weight, first, chosen);
      }
    if (m_splits && m_tails && (m_exhaustive || unbroken))
      consider_three_way (s, weight, chosen);
    if (chosen.first < 0)
      consider (s, weight, first, first, m_live.pieces[first].weight, chosen);
    return chosen;
  }

  region
  region_of (subset s) const
  {
    std::vector<piece> some;
    for (; s != 0; s &= s - 1)
      some.push_back (m_live.pieces[lowest (s)]);
    return m_live.with (std::move (some));
  }

  plan
  build_around (subset s, int middle)
  {
    const subset below = s & between (0, middle - 1);
    const value condition
        = within (m_live, { 0, m_live.pieces[middle].low }, { false, true });
    plan both = m_search.branch (condition, m_second_branch, build (below),
                                 build (s & ~between (0, middle)));
    both.uses |= { lowering::tree };
    return both;
  }

  plan
  build (subset s)
  {
    const region here = region_of (s);
    const auto [score, first, last, three_way] = best (s, here.weight ());
    if (first < 0)
      return m_search.exit (here);
    const subset inner = s & between (first, last);
    const plan yes = build (inner);
    const plan no = three_way ? build_around (s, first) : build (s & ~inner);
    const test &tested = test_for (s, first, last);
    plan whole = m_search.branch (tested.condition, tested.price, yes, no);
    const bool yes_ends = std::holds_alternative<exit_node> (yes.root->action);
    const bool no_ends = std::holds_alternative<exit_node> (no.root->action);
    whole.uses |= { yes_ends || no_ends ? lowering::chain : lowering::tree };
    if (needs_subtraction (s, first, last))
      whole.uses |= { lowering::interval };
    return whole;
  }

  const search &m_search;
  const region &m_live;
  std::size_t m_count;
  bool m_exhaustive;
  bool m_splits;
  bool m_tails;
  bool m_intervals;
  // On a comparison that is already made.
  test_price m_second_branch;
  std::vector<int> m_by_weight;
  std::vector<subset> m_same_arm;
  subset m_default = 0;
  std::vector<test> m_tests;
  // One more than a place in m_tests, or 0.
  std::vector<std::uint16_t> m_test_numbers;
  std::vector<choice> m_memo;
};

} // namespace

std::size_t
comparison_search_limit (const search &s, const region &live)
{
  if (s.options.median != median_rule::tuned)
    return tuning::pieces_below_a_plain_median;
  if (s.options.forces (lowering::chain) || !s.options.allows (lowering::tree))
    return std::numeric_limits<subset>::digits;
  if (s.options.quick || s.exhausted ())
    return tuning::pieces_for_quick_comparisons;
  return live.thorough ? tuning::pieces_for_comparisons_at_root
                       : tuning::pieces_for_comparisons;
}

void
propose_comparisons (search &s, const region &live, contest &best)
{
  if (live.pieces.size () > comparison_search_limit (s, live))
    return;
  if (live.pieces.size () > tuning::pieces_for_every_tree
      && s.model.score (s.model.least_tree (s.spread_of (live)))
             >= best.bound ())
    return;
  tree_search trees (s, live);
  if (trees.best_score () < best.bound ())
    best.offer (trees.best_plan ());
}

} // namespace switchlower
