#include "gcc/analysis/index.h"

#include "gcc/support/keys.h"

namespace switchlower
{
namespace
{

// The width that the plan computes in.
unsigned
working_bits (unsigned precision, bool in_bytes)
{
  if (precision <= 8 && in_bytes)
    return 8;
  return precision <= 32 ? 32 : precision <= 64 ? 64 : 128;
}

index_facts
read_index (gswitch *stmt, range_query &ranges, const machine &cpu)
{
  tree index = gimple_switch_index (stmt);
  tree type = TREE_TYPE (index);
  const unsigned precision = TYPE_PRECISION (type);
  const signop sign = TYPE_SIGN (type);
  // Byte operations are short, but a slot made by them has to be widened.
  const bool in_bytes
      = cpu.byte_arithmetic
        && optimize_bb_for_size_p (gimple_bb (stmt)) != OPTIMIZE_SIZE_NO;
  index_facts facts{ { working_bits (precision, in_bytes), sign == SIGNED },
                     {} };
  key_space &space = facts.space;
  const auto key_of = [&] (const wide_int &number) {
    return space.flip (pattern_of (number, sign, space.bits));
  };

  int_range_max known;
  if (optimize == 0 || !ranges.range_of_expr (known, index, stmt)
      || known.undefined_p ())
    {
      facts.possible.push_back ({ key_of (wi::min_value (precision, sign)),
                                  key_of (wi::max_value (precision, sign)) });
      return facts;
    }
  const key bits
      = pattern_of (possibly_set_bits (index, known), sign, space.bits);
  // A signed index whose sign bit is never set has it set in every key.
  const key sign_bit = space.flip (0);
  const key lowest = (bits & sign_bit) == 0 ? sign_bit : 0;
  space.may_be_set = bits | sign_bit;
  for (unsigned i = 0; i < known.num_pairs (); ++i)
    if (const key high = key_of (known.upper_bound (i)); high >= lowest)
      facts.possible.push_back (
          { std::max (lowest, key_of (known.lower_bound (i))), high });
  return facts;
}

} // namespace

std::vector<index_facts>
read_indexes (const std::vector<gswitch *> &switches, bool in_context,
              const machine &cpu)
{
  if (in_context)
    {
      calculate_dominance_info (CDI_DOMINATORS);
      enable_ranger (cfun);
    }
  std::vector<index_facts> facts;
  facts.reserve (switches.size ());
  for (gswitch *stmt : switches)
    facts.push_back (read_index (stmt, *get_range_query (cfun), cpu));
  if (in_context)
    disable_ranger (cfun);
  return facts;
}

} // namespace switchlower
