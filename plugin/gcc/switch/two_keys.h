// Tests of one small integer whose arms test another, as one switch on both.
//
//   switch (a) { case 0: switch (b) ...; case 1: switch (b) ...; }
//   if (a <= 1) switch (a * 5 + min (b, 4)) ...

#ifndef SWITCHLOWER_GCC_SWITCH_TWO_KEYS_H
#define SWITCHLOWER_GCC_SWITCH_TWO_KEYS_H

#include <list>

#include "gcc/switch/candidate.h"

namespace switchlower
{

// COUNT values of a key.
struct key_window
{
  whole low;
  whole count;
};

// Each value of the first key that leads to a test of the second has a row of
// cells: one for each value in COLUMNS, and a last one for all other values.
struct key_pair
{
  // Traced for the first key alone, with the exits that lead to a row.
  const traced_site &first;
  std::vector<key_run> first_runs;
  std::vector<bool> is_row;
  // The second key as an expression, which is valid only for a row.
  tree second;
  key_window rows;
  key_window columns;
  // Its site has the second key, and its runs are those of the cells' numbers.
  candidate joined;
};

// The pair whose tests start with BLOCK.  SITES keeps what is traced, and TRIED
// the blocks from which there is no need to look again.
std::optional<key_pair> read_key_pair (basic_block block, long &effort,
                                       std::list<traced_site> &sites,
                                       std::set<basic_block> &tried);

// This is a bypass, which the caller has to finish.
void replace_key_pair (const key_pair &pair);

} // namespace switchlower

#endif
