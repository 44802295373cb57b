#include "core/search/search.h"

#include "core/cost/risk.h"
#include "core/search/strategies.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace switchlower
{

search::search (const switch_problem &problem, const settings &options,
                const cost_model &model)
    : problem (problem), options (options), model (model),
      m_steps_left (tuning::base_steps
                    + tuning::steps_per_piece * problem.pieces.size ()),
      m_weights (problem.arms.size () + problem.families.size ())
{
  m_destinations.reserve (problem.arms.size ());
  for (arm_id arm = 0; arm < problem.arms.size (); ++arm)
    {
      const std::optional<family_id> family = merges_into (arm);
      m_destinations.push_back (family ? problem.arms.size () + *family : arm);
    }
}

std::optional<plan>
search::solve (const region &live, double bound)
{
  contest best (*this, bound);
  hold_contest (live, best);
  return best.winner ();
}

void
search::hold_contest (const region &live, contest &best)
{
  assert (!live.pieces.empty ());
  if (live.only_arm ())
    {
      best.offer (exit (live));
      return;
    }
  if (floor (live) >= best.bound ())
    return;
  // The order only matters for speed: an early good plan prunes the rest.

  propose_offset (*this, live, best);
  if (spend (tuning::steps_to_look * live.pieces.size ()))
    for (const auto propose :
         { propose_selects, propose_stride, propose_single_bit, propose_hash })
      propose (*this, live, best);
  propose_comparisons (*this, live, best);
  propose_rebase (*this, live, best);
  propose_division (*this, live, best);
}

bool
search::allows (const region &live, lowering l) const
{
  return options.allows (l) && !live.barred.has (l);
}

std::optional<family_id>
search::merges_into (arm_id arm) const
{
  const std::optional<family_id> family = problem.arms[arm].family;
  if (family && options.allows (lowering::lookup)
      && (problem.families[*family].statements == 0
          || options.allows (lowering::merge)))
    return family;
  return {};
}

std::size_t
search::destination (arm_id arm) const
{
  return m_destinations[arm];
}

spread
search::spread_of (const region &live)
{
  spread all;
  for (const piece &p : live.pieces)
    {
      all.weight += p.weight;
      m_weights[destination (p.arm)] += p.weight;
    }
  for (const piece &p : live.pieces)
    if (const double weight = std::exchange (m_weights[destination (p.arm)], 0);
        weight > 0)
      {
        ++all.destinations;
        all.heaviest = std::max (all.heaviest, weight);
        all.entropy += weight * std::log2 (all.weight / weight);
      }
  return all;
}

double
search::floor (const region &live)
{
  const spread all = spread_of (live);
  return all.destinations > 1 ? model.score (model.least_choice (all)) : 0;
}

plan
search::exit (const region &live) const
{
  assert (live.only_arm ());
  const arm_id arm = live.pieces.front ().arm;
  const double weight = live.weight ();
  cost price;
  // What a merged arm would not pay: its own code, and the jump that ends it.
  if (merges_into (arm))
    price.cycles = weight * model.cpu ().branch.cycles;
  for (const piece &p : live.pieces)
    price.bytes += p.arm_bytes;
  // It was priced as a branch, which the next round need not wait for.
  const std::optional<family_id> family = problem.arms[arm].family;
  const bool keeps_branches = family && problem.families[*family].feeds_index
                              && !problem.families[*family].gives_state
                              && model.cpu ().out_of_order
                              && options.hides_values && !options.for_size;
  return { std::make_shared<node> (
               node{ exit_node{ arm, keeps_branches }, weight }),
           price,
           {} };
}

plan
search::branch (const value &condition, const test_price &price,
                const plan &yes, const plan &no) const
{
  const double yes_weight = yes.root->weight;
  const double no_weight = no.root->weight;
  double yes_share = yes_weight / (yes_weight + no_weight);
  const auto is_default = [&] (const plan &side) {
    const auto *exit = std::get_if<exit_node> (&side.root->action);
    return problem.guessed && !problem.default_is_cold && exit != nullptr
           && exit->arm == problem.default_arm;
  };
  if (is_default (yes))
    yes_share = std::max (yes_share, tuning::least_default_share);
  if (is_default (no))
    yes_share = std::min (yes_share, 1 - tuning::least_default_share);
  return { std::make_shared<node> (
               node{ branch_node{ condition, yes.root, no.root, yes_share },
                     yes_weight + no_weight }),
           model.branch (price, yes_weight, no_weight) + yes.price + no.price,
           yes.uses | no.uses };
}

bool
search::prefers (lowering_set a_uses, double a_score, lowering_set b_uses,
                 double b_score) const
{
  const std::size_t a_forced = (a_uses & options.forced).size ();
  const std::size_t b_forced = (b_uses & options.forced).size ();
  return a_forced != b_forced ? a_forced > b_forced : a_score < b_score;
}

bool
search::spend (std::size_t steps)
{
  m_steps_left -= std::min (steps, m_steps_left);
  return !exhausted ();
}

double
contest::bound () const
{
  if (m_log != nullptr)
    return unbounded;
  if (!m_winner || !(m_search.options.forced - m_winner->uses).empty ())
    return m_bound;
  return m_score;
}

void
contest::offer (plan candidate)
{
  if (m_log != nullptr)
    m_log->push_back (candidate);
  const double score
      = m_search.model.score (candidate.price)
        + (m_weighs_risks
               ? risk_of (*candidate.root, m_search.problem, m_search.model)
               : 0);
  if (score < m_bound
      && (!m_winner
          || m_search.prefers (candidate.uses, score, m_winner->uses, m_score))
      && (!m_admits || m_admits (candidate)))
    {
      m_winner = std::move (candidate);
      m_score = score;
    }
}

bool
contest::settled_by_force () const
{
  return m_winner && !(m_search.options.forced & m_winner->uses).empty ();
}

} // namespace switchlower
