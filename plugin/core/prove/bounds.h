// What a value can be while the index stays within an interval.  This is the
// meaning of each opcode as far as the proof is concerned: exact for a single
// index, and never too narrow for more.

#ifndef SWITCHLOWER_CORE_PROVE_BOUNDS_H
#define SWITCHLOWER_CORE_PROVE_BOUNDS_H

#include "core/ir/value.h"

#include <string_view>
#include <unordered_map>

namespace switchlower
{

class bounds_evaluator
{
public:
  // INDEX holds bit patterns, not keys.  Without TEXT, the string that is
  // fetched from may hold any bytes; either way it is as long as the index
  // says.
  void assume (interval index, std::optional<std::string_view> text = {});

  // Until the next `assume', V is NUMBER.
  void assume_value (const value &v, key number);

  // Nothing if V might be undefined: a load outside its table, a shift by the
  // whole width, the trailing zeros of 0, a fetch outside the string.
  std::optional<interval> bounds (const value &v);

private:
  std::optional<interval> compute (const operation &op);
  std::optional<interval> loaded (const table &data, interval slot);
  std::optional<interval> fetched (const operation &op, interval offset,
                                   interval condition) const;
  bool table_misses (const value &v, interval other);
  const std::vector<std::uint64_t> &sorted_entries (const table &data);

  interval m_index{};
  std::optional<std::string_view> m_text;
  // It keeps each value alive, or another might be made at the same address.
  std::vector<std::pair<value, interval>> m_known;
  std::unordered_map<const table *, std::vector<std::uint64_t>> m_sorted;
};

} // namespace switchlower

#endif
