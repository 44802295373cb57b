// Emits the test of sixteen bytes at once.

#ifndef SWITCHLOWER_GCC_LOOPS_VECTOR_TEST_H
#define SWITCHLOWER_GCC_LOOPS_VECTOR_TEST_H

#include "core/loops/byte_test.h"

#include "gcc/support/builder.h"

namespace switchlower::loops
{

// A vector of bytes.
tree lanes_type (bool is_signed = false);

class vector_test
{
public:
  // DELIMITERS are further bytes that stop.
  vector_test (builder &code, const byte_test &test,
               const std::vector<tree> &delimiters);

  // A bit for each stop in the vector at the integer ADDRESS, in the same type.
  tree stops_at (tree address, bool is_aligned);
  // The same for LANES bytes from any address.
  tree stops_from (tree address, unsigned lanes);
  // Whether that sets all the higher bits.
  bool is_inverted () const;

private:
  tree listed_at (tree address, bool is_aligned);
  void load_constants ();
  tree lanes_of (int value, bool is_signed = false);
  tree matches (tree bytes, const lane_test &term);
  tree matches (tree bytes, const shuffle_test &tables);
  tree look_up (const shuffle_table &table, tree indexes);
  tree any_of (const std::vector<tree> &matches, tree word);

  builder &m_code;
  const byte_test &m_test;
  std::vector<tree> m_delimiters;
  std::map<std::uint8_t, tree> m_constants;
};

} // namespace switchlower::loops

#endif
