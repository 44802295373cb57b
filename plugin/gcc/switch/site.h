// A switch in GIMPLE together with the problem that it poses.

#ifndef SWITCHLOWER_GCC_SWITCH_SITE_H
#define SWITCHLOWER_GCC_SWITCH_SITE_H

#include "core/ir/problem.h"
#include "report/record.h"

#include "gcc/switch/arm_shape.h"

namespace switchlower
{

// The code behind a family of the problem.
struct family_model
{
  // The holes are those in which the arms differ: one for each column.
  arm_shape shape;
  // For each column that is not an integer, what its numbers stand for.
  std::vector<std::vector<tree>> numbered;
};

struct switch_site
{
  gswitch *stmt = nullptr;
  switch_problem problem;
  // By arm.
  std::vector<edge> entries;
  // By family.
  std::vector<family_model> models;

  // Why arms that look alike were left apart.
  std::vector<missed_chance> misses;
};

} // namespace switchlower

#endif
