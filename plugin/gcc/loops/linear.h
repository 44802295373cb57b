// Integers and addresses as sums, in terms of what the variables hold when a
// round of a loop begins.

#ifndef SWITCHLOWER_GCC_LOOPS_LINEAR_H
#define SWITCHLOWER_GCC_LOOPS_LINEAR_H

#include "gcc/support/builder.h"

namespace switchlower::loops
{

// CONSTANT plus a multiple of each unknown, modulo 2 to the BITS.  The numbers
// are kept sign-extended, so equal sums compare equal.
struct linear
{
  unsigned bits = 0;
  std::int64_t constant = 0;
  // By the number of the unknown.  None is zero.
  std::map<std::size_t, std::int64_t> factors{};

  static linear number (unsigned bits, std::uint64_t value);
  // Plus OTHER, TIMES over.
  linear plus (const linear &other, std::int64_t times = 1) const;
  linear plus (std::int64_t amount) const;
  linear narrowed (unsigned fewer_bits) const;

  bool
  operator== (const linear &other) const
  {
    return std::tie (bits, constant, factors)
           == std::tie (other.bits, other.constant, other.factors);
  }
};

// An SSA name or a constant address, a word in memory, a narrower sum extended,
// or some bits of a sum.
struct unknown
{
  tree name = NULL_TREE;
  // The reference by which a round reads the word.
  tree fetched = NULL_TREE;
  // The word's address, or the other sum.
  linear inner{};
  signop sign = UNSIGNED;
  std::optional<std::uint64_t> mask{};
};

// An integer or a pointer of up to 64 bits.
bool is_word (tree type);

// A pointer, and not one that GCC has worked out from a count.
bool is_source_pointer (tree operand);

// Gives the sum that an operand equals, if it is one.
using operand_reader = std::function<std::optional<linear> (tree)>;

// The unknowns of one loop.
class algebra
{
public:
  // OPERAND as a round begins, traced back through the statements that made it.
  std::optional<linear> initial (tree operand);
  std::optional<linear> result_of (const gassign *stmt,
                                   const operand_reader &read);
  std::optional<linear> address_of (tree reference, const operand_reader &read);
  // What REFERENCE, which is at ADDRESS, holds.
  linear fetch (tree reference, const linear &address);
  linear masked (const linear &sum, std::uint64_t mask);

  const unknown &
  operator[] (std::size_t number) const
  {
    return m_unknowns[number];
  }

  // What SUM is made of.  A fetched word has no name, and gives a null.
  std::set<tree> names_in (const linear &sum) const;

  // As an unsigned integer.
  tree emit (builder &code, const linear &sum) const;

private:
  linear sum_of (const unknown &wanted, unsigned bits);
  linear converted (const linear &sum, tree from, unsigned bits);
  std::optional<linear> widened (gphi *wide, gphi *narrow);
  std::optional<linear> widened (gphi *wide);

  std::vector<unknown> m_unknowns;
  std::unordered_map<tree, linear> m_initial;
  unsigned m_depth = 0;
};

} // namespace switchlower::loops

#endif
