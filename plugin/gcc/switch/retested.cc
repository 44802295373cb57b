#include "gcc/switch/retested.h"

#include "gcc/analysis/permissions.h"
#include "gcc/analysis/unset.h"
#include "gcc/switch/candidate.h"

namespace switchlower
{
namespace
{

// Unlike `key_of', this also counts the switches that we have made.
tree
tested_in (basic_block block)
{
  auto *multiway = safe_dyn_cast<gswitch *> (last_statement (block));
  return multiway != nullptr ? key_behind (gimple_switch_index (multiway))
                             : key_of (block);
}

std::set<tree>
retested_keys ()
{
  std::map<tree, unsigned> tests;
  std::set<tree> switched;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun)
    if (tree key = tested_in (block))
      {
        ++tests[key];
        if (gimple *test = last_statement (block);
            is_a<gswitch *> (test) && !is_turned_off (test))
          switched.insert (key);
      }
  std::set<tree> keys;
  std::copy_if (switched.begin (), switched.end (),
                std::inserter (keys, keys.end ()),
                [&] (tree key) { return tests[key] > 1; });
  return keys;
}

} // namespace

void
excuse_guarded_variables ()
{
  const std::set<tree> keys
      = warn_maybe_uninitialized != 0 ? retested_keys () : std::set<tree>{};
  if (!keys.empty ())
    excuse_unset_variables ([&] (basic_block fork, basic_block) {
      return keys.count (tested_in (fork)) != 0;
    });
}

} // namespace switchlower
