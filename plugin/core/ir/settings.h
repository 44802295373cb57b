// What the user's options and the compiler's flags ask of the planner.

#ifndef SWITCHLOWER_CORE_IR_SETTINGS_H
#define SWITCHLOWER_CORE_IR_SETTINGS_H

#include "core/ir/lowering.h"

#include <optional>

namespace switchlower
{

enum class median_rule
{
  tuned,
  middle,
  densest
};

struct settings
{
  lowering_set disabled;
  lowering_set forced;
  median_rule median = median_rule::tuned;
  // The slots that a jump table may have for 100 comparisons; by default 800
  // for speed and 300 for size.
  std::optional<unsigned> density_percent;
  // The fewest cases that a jump table may serve.
  unsigned fewest_table_cases = 0;
  bool data_tables = true;
  // A value may be chosen without a branch.
  bool selects = true;
  // A value may be hidden from GCC's later passes, which takes an empty asm.
  bool hides_values = true;
  // Text may be read in aligned vectors, which take in bytes around it.
  bool wide_reads = true;
  // A load has to stay within its table even while the processor is guessing
  // its way past a branch.
  bool clamps_loads = false;
  // Scales the bytes that the density allows a data table.
  double data_table_scale = 1;
  // Where a function's tables go; empty to leave that to GCC.
  std::string table_section;
  bool for_size = false;
  // Take the first reasonable plan, for unoptimised builds.
  bool quick = false;

  bool graph = false;
  bool help = false;
  bool version = false;

  bool
  allows (lowering l) const
  {
    return !disabled.has (l);
  }

  bool
  forces (lowering l) const
  {
    return forced.has (l) && allows (l);
  }

  // The slots that a jump table may have for each comparison.
  double
  density () const
  {
    return density_percent.value_or (for_size ? 300 : 800) / 100.0;
  }
};

} // namespace switchlower

#endif
