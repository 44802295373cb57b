// Ways to get a number from a slot.  Lookups, class maps and membership tests
// all ask for one here, and get the cheapest.

#ifndef SWITCHLOWER_CORE_SEARCH_TABLES_READING_H
#define SWITCHLOWER_CORE_SEARCH_TABLES_READING_H

#include "core/search/slots.h"

namespace switchlower
{

// Slots with one number.
struct run
{
  std::uint64_t first;
  std::uint64_t last;
  std::uint64_t number;
};

struct reading
{
  value result;
  lowering_set uses;
};

// A result of one bit is a condition.
struct purpose
{
  column type;
  // What this purpose calls a plain table, and one held in an immediate.
  lowering plain;
  lowering packed;
};

// NUMBER_OF the arm that the slot reaches.
std::optional<reading>
read_by_slot (search &s, const slots &input, const purpose &wanted,
              const std::function<std::uint64_t (arm_id)> &number_of);

// For the readings that have files of their own.  RUNS cover every slot.

// NUMBERS as a table of TYPE.
table table_of (std::vector<std::uint64_t> numbers, const column &type);
std::optional<value> read_paged (const search &s, const slots &input,
                                 const std::vector<run> &runs,
                                 const column &type);
std::vector<value> read_ranked (const search &s, const slots &input,
                                const std::vector<run> &runs,
                                const column &type);

} // namespace switchlower

#endif
