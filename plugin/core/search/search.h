// The search for the cheapest plan: what strategies are given to work with.

#ifndef SWITCHLOWER_CORE_SEARCH_SEARCH_H
#define SWITCHLOWER_CORE_SEARCH_SEARCH_H

#include "core/cost/cost_model.h"
#include "core/cost/tuning.h"
#include "core/search/region.h"

#include <limits>

namespace switchlower
{

constexpr double unbounded = std::numeric_limits<double>::infinity ();

class contest;

class search
{
public:
  search (const switch_problem &problem, const settings &options,
          const cost_model &model);

  const switch_problem &problem;
  const settings &options;
  const cost_model &model;

  // The best plan for LIVE that scores below BOUND.  There always is one if
  // BOUND is unbounded.
  std::optional<plan> solve (const region &live, double bound);
  void hold_contest (const region &live, contest &best);

  bool allows (const region &live, lowering l) const;
  // The family that ARM may be merged into.
  std::optional<family_id> merges_into (arm_id arm) const;
  // A number that arms share if one piece of code can serve them.
  std::size_t destination (arm_id arm) const;
  // How the weight of LIVE is spread over its destinations.
  spread spread_of (const region &live);
  // No plan for LIVE scores less.
  double floor (const region &live);

  // For keys that all reach one arm.
  plan exit (const region &live) const;
  plan branch (const value &condition, const test_price &price, const plan &yes,
               const plan &no) const;

  // Whether to take a plan that uses and scores A over one that does B.
  bool prefers (lowering_set a_uses, double a_score, lowering_set b_uses,
                double b_score) const;

  // Counts work; false once the budget is gone, and only cheap strategies run.
  bool spend (std::size_t steps);

  bool
  exhausted () const
  {
    return m_steps_left == 0;
  }

private:
  std::size_t m_steps_left;
  // By arm.
  std::vector<std::size_t> m_destinations;
  // By destination; all zero between uses.
  std::vector<double> m_weights;
};

// Keeps the best of the plans offered for one region.
class contest
{
public:
  contest (const search &s, double bound) : m_search (s), m_bound (bound)
  {
  }

  // What a plan must score below to be worth finishing.
  double bound () const;
  void offer (plan candidate);
  // Whether the winner so far uses something that was forced.
  bool settled_by_force () const;

  const std::optional<plan> &
  winner () const
  {
    return m_winner;
  }

  // For the whole switch, whose plans are judged by their risk too.
  void
  weigh_risks ()
  {
    m_weighs_risks = true;
  }

  // A contest for what follows a step that every key takes and that scores
  // SPENT.
  contest
  after (double spent) const
  {
    contest rest (m_search, bound () - spent);
    rest.m_weighs_risks = m_weighs_risks;
    return rest;
  }

  // Turns down every plan from now on that ADMITS does not accept.
  void
  admit_only (std::function<bool (const plan &)> admits)
  {
    m_admits = std::move (admits);
  }

  // Makes strategies finish even the plans that lose, and keeps all in LOG.
  void
  record_in (std::vector<plan> &log)
  {
    m_log = &log;
  }

private:
  const search &m_search;
  double m_bound;
  std::optional<plan> m_winner;
  double m_score = 0;
  bool m_weighs_risks = false;
  std::function<bool (const plan &)> m_admits;
  std::vector<plan> *m_log = nullptr;
};

} // namespace switchlower

#endif
