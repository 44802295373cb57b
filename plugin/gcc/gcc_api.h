// Every GCC header that the plugin uses, and every difference between the GCC
// versions that it supports.  Include this last: GCC poisons names that the
// standard library uses.

#ifndef SWITCHLOWER_GCC_GCC_API_H
#define SWITCHLOWER_GCC_GCC_API_H

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>

// clang-format off
#include <gcc-plugin.h>
#include <bversion.h>
#include <backend.h>
#include <target.h>
#include <rtl.h>
#include <tree.h>
#include <gimple.h>
#include <cfghooks.h>
#include <tree-pass.h>
#include <context.h>
#include <pass_manager.h>
#include <memmodel.h>
#include <tm_p.h>
#include <stringpool.h>
#include <attribs.h>
#include <ssa.h>
#include <cgraph.h>
#include <diagnostic-core.h>
#include <fold-const.h>
#include <stor-layout.h>
#include <varasm.h>
#include <output.h>
#include <emit-rtl.h>
#include <calls.h>
#include <cfganal.h>
#include <cfgloop.h>
#include <gimple-iterator.h>
#include <gimple-fold.h>
#include <gimplify.h>
#include <internal-fn.h>
#include <tree-cfg.h>
#include <tree-cfgcleanup.h>
#include <tree-dfa.h>
#include <tree-eh.h>
#include <tree-inline.h>
#include <tree-into-ssa.h>
#include <tree-ssa.h>
#include <tree-pretty-print.h>
#include <gimple-range.h>
#include <builtins.h>
#include <asan.h>
#include <opts.h>
#include <toplev.h>
#include <gimple-walk.h>
#include <tree-hash-traits.h>
#include <insn-config.h>
#include <recog.h>
#include <df.h>
#include <cfgrtl.h>
#include <cfgcleanup.h>
#include <omp-general.h>
#include <cfgexpand.h>
#include <gimplify-me.h>
#include <langhooks.h>
#include <sreal.h>
#include <expr.h>
#include <cfgloopmanip.h>
#include <tree-scalar-evolution.h>
#include <tree-ssa-loop-niter.h>
#include <tree-affine.h>
// clang-format on

namespace switchlower
{

// Tells later passes that NAME is from LOW to HIGH.
inline void
promise_range (tree name, const wide_int &low, const wide_int &high)
{
  set_range_info (name, int_range<1> (TREE_TYPE (name), low, high));
}

// Whether a vector of equal constants that two places need is made once, on the
// way to both, however much more often that way is taken.
constexpr bool shares_vector_constants = BUILDING_GCC_MAJOR >= 16;

// Whether decisions are checked twice, or the path through the blocks is.
inline bool
hardens_decisions ()
{
#if BUILDING_GCC_MAJOR >= 14
  if (flag_harden_control_flow_redundancy != 0)
    return true;
#endif
  return flag_harden_conditional_branches != 0 || flag_harden_compares != 0;
}

// Whether the code gets counters for a profile or for coverage.
inline bool
counts_paths ()
{
#if BUILDING_GCC_MAJOR >= 15
  if (path_coverage_flag != 0)
    return true;
#endif
#if BUILDING_GCC_MAJOR >= 14
  if (condition_coverage_flag != 0)
    return true;
#endif
  return profile_arc_flag != 0 || flag_test_coverage != 0;
}

inline bool
is_bit_precise ([[maybe_unused]] tree type)
{
#if BUILDING_GCC_MAJOR >= 14
  return TREE_CODE (type) == BITINT_TYPE
         || (TREE_CODE (type) == ENUMERAL_TYPE && TREE_TYPE (type) != NULL_TREE
             && is_bit_precise (TREE_TYPE (type)));
#else
  return false;
#endif
}

// Since GCC 13 a range carries known bits of its own.
inline wide_int
possibly_set_bits (tree name, const irange &known)
{
#if BUILDING_GCC_VERSION >= 13000
  return get_nonzero_bits (name) & known.get_nonzero_bits ();
#else
  (void)known;
  return get_nonzero_bits (name);
#endif
}

} // namespace switchlower

#endif
