#include "core/cost/weights.h"

#include "core/cost/tuning.h"

#include <algorithm>

namespace switchlower
{
namespace
{

// A range is likelier than a value, but far from in proportion to its width.
double
case_prior (const piece &p)
{
  constexpr unsigned widest = 8;
  return 1 + std::min (widest, bit_width (p.high - p.low)) / 4.0;
}

// The value of key K, if it is a byte of either sign or the end of a file.
std::optional<unsigned char>
byte_of (const key_space &space, key k)
{
  const key zero = space.flip (0);
  if (k >= zero ? k - zero > 255 : zero - k > 128)
    return {};
  return static_cast<unsigned char> (k - zero);
}

// Whether the cases are bytes, most of them characters, and not just the small
// numbers of an enumeration.
bool
reads_text (const switch_problem &problem)
{
  if (!problem.default_arm
      || problem.pieces.back ().high < problem.space.flip (0) + '~')
    return false;
  double cases = 0;
  double characters = 0;
  bool any_printable = false;
  for (const piece &p : problem.pieces)
    if (p.arm != problem.default_arm)
      {
        const auto first = byte_of (problem.space, p.low);
        const auto last = byte_of (problem.space, p.high);
        if (!first || !last || (*first > 0 && *first < '\b'))
          return false;
        ++cases;
        if (*first == 0 || (*first >= '\t' && *first <= '\r')
            || (*first >= ' ' && *first <= '~'))
          ++characters;
        any_printable = any_printable || *last >= ' ';
      }
  return any_printable && characters >= tuning::characters_in_text * cases;
}

void
normalise (switch_problem &problem)
{
  double total = 0;
  for (const piece &p : problem.pieces)
    total += p.weight;
  const auto count = static_cast<double> (problem.pieces.size ());
  for (piece &p : problem.pieces)
    p.weight = total > 0 ? (1 - tuning::least_weight) * p.weight / total
                               + tuning::least_weight / count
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
      p.weight = is_gap ? tuning::gap_prior : case_prior (p);
      (is_gap ? gaps : cases) += p.weight;
    }

  for (piece &p : problem.pieces)
    if (p.arm == problem.default_arm && cases > 0)
      p.weight *= std::min (1.0, tuning::most_default_share * cases / gaps);
  normalise (problem);
}

void
blend_in_text (switch_problem &problem)
{
  const key zero = problem.space.flip (0);
  // The bytes beyond ASCII are negative, unless the index can hold them as they
  // are.
  const key first = problem.pieces.back ().high > zero + 127 || zero == 0
                        ? zero
                        : zero - 128;
  std::vector<double> in_text;
  double total = 0;
  for (const piece &p : problem.pieces)
    {
      double sum = 0;
      for (key k = std::max (p.low, first); k <= std::min (p.high, first + 255);
           ++k)
        sum += frequency_in_text (static_cast<unsigned char> (k - zero));
      in_text.push_back (sum);
      total += sum;
    }
  for (std::size_t i = 0; i < in_text.size (); ++i)
    problem.pieces[i].weight
        = (1 - tuning::text_share) * problem.pieces[i].weight
          + tuning::text_share * in_text[i] / total;
}

// Gives the arms for which STAYS holds most of the weight.
template <typename Predicate>
void
favour (switch_problem &problem, Predicate stays)
{
  double staying = 0;
  for (const piece &p : problem.pieces)
    staying += stays (p.arm) ? p.weight : 0;
  if (staying <= 0 || staying >= tuning::staying_share)
    return;
  for (piece &p : problem.pieces)
    p.weight *= stays (p.arm) ? tuning::staying_share / staying
                              : (1 - tuning::staying_share) / (1 - staying);
}

// A scanner that goes round by its default lists the exceptions as its cases.
void
favour_ordinary_keys (switch_problem &problem, const evidence &known)
{
  if (problem.loop.role != loop_role::scanner || !problem.default_arm)
    return;
  const arm_evidence &ordinary = known.arms[*problem.default_arm];
  if (!ordinary.leaves_loop && !ordinary.calls)
    favour (problem, [&] (arm_id arm) { return arm == problem.default_arm; });
}

// A hint leaves one arm far ahead of all others together.
bool
is_hinted (const evidence &known)
{
  return std::any_of (known.arms.begin (), known.arms.end (),
                      [] (const arm_evidence &a) {
                        return a.probability >= tuning::hinted_probability;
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

} // namespace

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

void
assign_weights (switch_problem &problem, const evidence &known)
{
  problem.default_is_cold
      = problem.default_arm && known.arms[*problem.default_arm].fails;
  problem.has_evidence = known.measured || is_hinted (known);
  problem.guessed = known.may_guess && !problem.has_evidence;

  assign_priors (problem);
  if (known.may_guess && reads_text (problem))
    {
      blend_in_text (problem);
      // Text comes in runs, so a scanner goes round several times before it is
      // left.
      if (problem.guessed && problem.loop.ends_loop ())
        favour (problem,
                [&] (arm_id arm) { return !known.arms[arm].leaves_loop; });
    }
  else if (problem.guessed)
    favour_ordinary_keys (problem, known);
  if (!problem.guessed)
    follow_probabilities (problem, known);
  else
    for (piece &p : problem.pieces)
      if (known.arms[p.arm].fails)
        p.weight *= tuning::failing_arm_share;
  normalise (problem);
}

} // namespace switchlower
