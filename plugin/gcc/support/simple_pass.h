// A pass that is just a function, added beside one of GCC's.

#ifndef SWITCHLOWER_GCC_SUPPORT_SIMPLE_PASS_H
#define SWITCHLOWER_GCC_SUPPORT_SIMPLE_PASS_H

#include "gcc/gcc_api.h"

namespace switchlower
{

struct simple_pass
{
  pass_positioning_ops position;
  // The stock pass, as dumps name it: "tree-switchlower1", "rtl-shorten".
  const char *stock_name;
  // RUN is called for each function that WANTED accepts.
  bool (*wanted) (function *);
  void (*run) (function *);
  // The stock pass whose dump file and -fopt-info this one uses, if any.
  const char *dump_of = nullptr;
};

opt_pass *stock_pass (const char *name);

// PASSES that stand beside the same stock pass run in their order here.
void add_passes (const char *plugin_name,
                 const std::vector<simple_pass> &passes);

// The switches of FN that have at least FEWEST_LABELS labels.
std::vector<gswitch *> switches_in (function *fn, unsigned fewest_labels = 0);

// Cleans up the CFG and SSA form, and works the counts out anew if asked.
void tidy_function (bool probabilities_changed);

} // namespace switchlower

#endif
