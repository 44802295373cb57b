#include "core/cost/weights.h"

#include <algorithm>

namespace switchlower
{
namespace
{

// What keeps the weight of an arm that was never seen above zero.
constexpr double least_weight = 1e-9;
// A gap between cases counts for this much of a case, up to a share of them
// all.
constexpr double gap_prior = 0.3;
constexpr double most_default_share = 0.25;
// A loop goes round several times before it is left.
constexpr double staying_share = 0.8;
// How far bytes that are switched on as characters are trusted to be text.
constexpr double text_share = 0.7;
// A scanner's cases are what it looks for, and its default what it skips.
constexpr double skipped_share = 0.5;

// A range is likelier than a value, but far from in proportion to its width.
double
case_prior (const piece &p)
{
  constexpr unsigned widest = 8;
  return 1 + std::min (widest, bit_width (p.high - p.low)) / 4.0;
}

// Roughly how often a byte turns up in source code, markup and prose.
double
frequency_in_text (unsigned byte)
{
  if (byte == ' ')
    return 20;
  if (byte == '\n' || (byte >= 'a' && byte <= 'z'))
    return 2;
  if (byte >= '0' && byte <= '9')
    return 0.7;
  if (byte == '\t' || (byte > ' ' && byte <= '~'))
    return 0.4;
  return byte > 127 ? 0.02 : 0.005;
}

bool
is_character (key byte)
{
  return byte == 0 || (byte >= '\t' && byte <= '\r')
         || (byte >= ' ' && byte <= '~');
}

// Whether the index is a byte and nearly all cases are characters.
bool
reads_text (const switch_problem &problem)
{
  const key zero = problem.space.flip (0);
  if (problem.pieces.back ().high - problem.pieces.front ().low > 255
      || problem.pieces.front ().low > zero
      || problem.pieces.back ().high < zero + 127)
    return false;
  unsigned characters = 0;
  unsigned others = 0;
  for (const piece &p : problem.pieces)
    if (p.arm != problem.default_arm)
      ++(is_character (problem.space.flip (p.low)) ? characters : others);
  return characters > 4 * others;
}

// Scales the pieces for which CHOSEN holds to make up SHARE of the whole.
template <typename Test>
void
give_share (switch_problem &problem, double share, Test chosen)
{
  double inside = 0;
  double outside = 0;
  for (const piece &p : problem.pieces)
    (chosen (p) ? inside : outside) += p.weight;
  if (inside > 0 && outside > 0 && inside < share * (inside + outside))
    for (piece &p : problem.pieces)
      p.weight *= chosen (p) ? share / inside : (1 - share) / outside;
}

void
normalise (switch_problem &problem)
{
  double total = 0;
  for (const piece &p : problem.pieces)
    total += p.weight;
  const auto count = static_cast<double> (problem.pieces.size ());
  for (piece &p : problem.pieces)
    p.weight = total > 0 ? (1 - least_weight) * p.weight / total
                               + least_weight / count
                         : 1 / count;
}

// What each piece would weigh by its keys alone.
void
assign_priors (switch_problem &problem)
{
  double cases = 0;
  double gaps = 0;
  for (piece &p : problem.pieces)
    {
      const bool is_gap = p.arm == problem.default_arm;
      p.weight = is_gap ? gap_prior : case_prior (p);
      (is_gap ? gaps : cases) += p.weight;
    }

  for (piece &p : problem.pieces)
    if (p.arm == problem.default_arm && cases > 0)
      p.weight *= std::min (1.0, most_default_share * cases / gaps);
  normalise (problem);
}

void
blend_in_text (switch_problem &problem)
{
  std::vector<double> in_text;
  double total = 0;
  for (const piece &p : problem.pieces)
    {
      double sum = 0;
      for (key k = p.low; k <= p.high; ++k)
        sum += frequency_in_text (
            static_cast<unsigned char> (problem.space.flip (k)));
      in_text.push_back (sum);
      total += sum;
    }
  for (std::size_t i = 0; i < in_text.size (); ++i)
    problem.pieces[i].weight = (1 - text_share) * problem.pieces[i].weight
                            + text_share * in_text[i] / total;
}

// A hint leaves one arm far ahead of all others together.
bool
is_hinted (const evidence &known)
{
  constexpr double hinted_probability = 0.6;
  return std::any_of (known.arms.begin (), known.arms.end (),
                      [] (const arm_evidence &a) {
                        return a.probability >= hinted_probability;
                      });
}

void
follow_probabilities (switch_problem &problem, const evidence &known)
{
  std::vector<double> prior_of_arm (problem.arms.size ());
  for (const piece &p : problem.pieces)
    prior_of_arm[p.arm] += p.weight;
  for (piece &p : problem.pieces)
    p.weight *= known.arms[p.arm].probability / prior_of_arm[p.arm];
}

void
guess (switch_problem &problem, const evidence &known, bool knows_keys)
{
  const auto stays = [&] (arm_id arm) { return !known.arms[arm].leaves_loop; };
  if (problem.loop.role == loop_role::scanner && !knows_keys && problem.default_arm
      && stays (*problem.default_arm) && !known.arms[*problem.default_arm].calls
      && !known.arms[*problem.default_arm].stores)
    give_share (problem, skipped_share,
                [&] (const piece &p) { return p.arm == problem.default_arm; });
  // GCC gives all arms an even share, but for those that it expects to be rare,
  // such as error paths.  Those are scaled down.
  const double even = 1.0 / static_cast<double> (known.arms.size ());
  for (piece &p : problem.pieces)
    p.weight *= std::min (1.0, 2 * known.arms[p.arm].probability / even);
  if (problem.loop.ends_loop ())
    give_share (problem, staying_share,
                [&] (const piece &p) { return stays (p.arm); });
}

} // namespace

void
assign_weights (switch_problem &problem, const evidence &known)
{
  const double even = 1.0 / static_cast<double> (known.arms.size ());
  problem.default_is_cold
      = problem.default_arm
        && known.arms[*problem.default_arm].probability < even / 2;
  problem.guessed = known.may_guess && !known.measured && !is_hinted (known);

  assign_priors (problem);
  const bool is_text = known.may_guess && reads_text (problem);
  if (is_text)
    blend_in_text (problem);
  if (problem.guessed)
    guess (problem, known, is_text);
  else
    follow_probabilities (problem, known);
  normalise (problem);
}

} // namespace switchlower
