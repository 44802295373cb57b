#include "core/search/fingerprint.h"

#include "gcc/switch/known_plans.h"

#include "gcc/target/target.h"

namespace switchlower
{
namespace
{

// These bound the memory.  A larger switch is seldom repeated.
constexpr std::size_t most_pieces = 256;
constexpr std::size_t most_plans = 1024;

// Functions with the same number have the same target.
unsigned
target_number ()
{
  tree flags = DECL_FUNCTION_SPECIFIC_OPTIMIZATION (current_function_decl);
  tree machine = DECL_FUNCTION_SPECIFIC_TARGET (current_function_decl);
  return (flags == NULL_TREE || flags == optimization_default_node)
                 && (machine == NULL_TREE
                     || machine == target_option_default_node)
             ? 0
             : DECL_UID (current_function_decl) + 1;
}

} // namespace

outcome
plan_once (const switch_problem &problem, const settings &options)
{
  if (problem.pieces.size () > most_pieces)
    return plan_switch (problem, options, current_target ());
  static std::map<std::pair<unsigned, std::string>, outcome> known;
  if (known.size () == most_plans)
    known.clear ();
  const auto [place, is_new] = known.try_emplace (
      { target_number (), fingerprint (problem, options) });
  if (is_new)
    place->second = plan_switch (problem, options, current_target ());
  return place->second;
}

} // namespace switchlower
