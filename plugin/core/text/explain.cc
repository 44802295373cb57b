#include "core/text/explain.h"

#include "core/cost/tuning.h"
#include "core/text/describe.h"

#include <cmath>

namespace switchlower
{

std::vector<std::string>
explain_misses (const switch_problem &problem, const settings &options,
                const target &platform, const plan &chosen,
                std::vector<restraint> restraints)
{
  const auto density = static_cast<unsigned> (std::ceil (options.density ()));
  settings sparser = options;
  sparser.density_percent = 100 * tuning::roomier_density * density;
  restraints.push_back (
      { "the density limit of 1:" + std::to_string (density) + " (density="
            + std::to_string (tuning::roomier_density * density) + " lifts it)",
        sparser });

  const cost_model model (platform, problem, options);
  std::vector<std::string> misses;
  for (const restraint &r : restraints)
    {
      const plan other = plan_switch (problem, r.lifted, platform).chosen;
      if (model.score (other.price)
          < tuning::clearly_better * model.score (chosen.price))
        misses.push_back (r.cause + " rules out " + describe (other));
    }
  return misses;
}

} // namespace switchlower
