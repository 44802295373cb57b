#include "gcc/loops/vector_test.h"

#include "gcc/support/keys.h"
#include "gcc/support/scanning.h"
#include "gcc/support/tables.h"
#include "gcc/target/target.h"

namespace switchlower::loops
{
namespace
{

tree
repeated (int value, tree type)
{
  return build_vector_from_val (type, build_int_cst (TREE_TYPE (type), value));
}

tree
viewed (builder &code, tree type, tree vector)
{
  return code.compute (fold_build1 (VIEW_CONVERT_EXPR, type, vector));
}

} // namespace

tree
lanes_type (bool is_signed)
{
  return build_vector_type (integer_type (BITS_PER_UNIT, is_signed),
                            vector_bytes);
}

vector_test::vector_test (builder &code, const byte_test &test,
                          const std::vector<tree> &delimiters)
    : m_code (code), m_test (test)
{
  for (tree byte : delimiters)
    m_delimiters.push_back (
        code.compute (build_vector_from_val (lanes_type (), byte)));
  if (shares_vector_constants)
    load_constants ();
}

// From a table that GCC cannot see into, so that they are made only here.
void
vector_test::load_constants ()
{
  for (const lane_test &term : m_test.terms)
    for (const int value :
         { int{ term.folded }, int{ term.added }, int{ term.constant } })
      m_constants[static_cast<std::uint8_t> (value)];
  if (m_test.shuffled && m_test.shuffled->by_high)
    m_constants[nibble_values - 1];
  m_constants.erase (0);
  if (m_constants.empty ())
    return;
  std::vector<tree> entries;
  for (const auto &[value, lanes] : m_constants)
    entries.push_back (repeated (value, lanes_type ()));
  tree array = constant_table (lanes_type (), entries);
  TREE_ADDRESSABLE (array) = 1;
  tree next = m_code.hide (
      build_fold_addr_expr_with_type (array, const_ptr_type_node));
  for (auto &[value, lanes] : m_constants)
    {
      lanes = m_code.load (next, lanes_type ());
      next = m_code.advance (next, size_int (vector_bytes));
    }
}

tree
vector_test::lanes_of (int value, bool is_signed)
{
  tree type = lanes_type (is_signed);
  const auto loaded = m_constants.find (static_cast<std::uint8_t> (value));
  return loaded != m_constants.end () ? viewed (m_code, type, loaded->second)
                                      : repeated (value, type);
}

tree
vector_test::matches (tree bytes, const lane_test &term)
{
  tree lanes = m_code.operate (
      PLUS_EXPR, m_code.operate (BIT_IOR_EXPR, bytes, lanes_of (term.folded)),
      lanes_of (term.added));
  return m_code.test ({ term.compared == relation::equal  ? EQ_EXPR
                        : term.compared == relation::less ? LT_EXPR
                                                          : GT_EXPR,
                        viewed (m_code, lanes_type (true), lanes),
                        lanes_of (term.constant, true) });
}

tree
vector_test::look_up (const shuffle_table &table, tree indexes)
{
  tree type = byte_vector_type ();
  vec<constructor_elt, va_gc> *entries = nullptr;
  for (const std::uint8_t entry : table)
    CONSTRUCTOR_APPEND_ELT (entries, NULL_TREE,
                            build_int_cst (TREE_TYPE (type), entry));
  return viewed (m_code, lanes_type (),
                 m_code.call (byte_shuffle_function (),
                              { build_vector_from_ctor (type, entries),
                                viewed (m_code, type, indexes) }));
}

tree
vector_test::matches (tree bytes, const shuffle_test &tables)
{
  tree found = look_up (tables.by_low, bytes);
  if (!tables.by_high)
    return m_code.test ({ EQ_EXPR, found, bytes });
  // x86 shifts no lanes narrower than two bytes.
  tree pairs = viewed (
      m_code,
      build_vector_type (integer_type (2 * BITS_PER_UNIT), vector_bytes / 2),
      bytes);
  tree shifted = m_code.operate (
      RSHIFT_EXPR, pairs, build_int_cst (integer_type_node, nibble_bits));
  tree high
      = m_code.operate (BIT_AND_EXPR, viewed (m_code, lanes_type (), shifted),
                        lanes_of (nibble_values - 1));
  return m_code.test (
      { EQ_EXPR,
        m_code.operate (BIT_AND_EXPR, found, look_up (*tables.by_high, high)),
        lanes_of (0) });
}

tree
vector_test::any_of (const std::vector<tree> &matches, tree word)
{
  tree any = NULL_TREE;
  for (tree match : matches)
    any = any != NULL_TREE ? m_code.operate (BIT_IOR_EXPR, any, match) : match;
  return any != NULL_TREE ? m_code.convert (word, mask_of (m_code, any))
                          : build_zero_cst (word);
}

bool
vector_test::is_inverted () const
{
  return m_test.inverted && m_delimiters.empty ();
}

// The stops or, if is_inverted, the other bytes.
tree
vector_test::listed_at (tree address, bool is_aligned)
{
  tree word = TREE_TYPE (address);
  tree bytes = m_code.load (
      m_code.convert (ptr_type_node, address),
      is_aligned ? lanes_type ()
                 : build_aligned_type (lanes_type (), BITS_PER_UNIT));
  std::vector<tree> terms;
  if (m_test.shuffled)
    terms.push_back (matches (bytes, *m_test.shuffled));
  for (const lane_test &term : m_test.terms)
    terms.push_back (matches (bytes, term));
  tree unlisted = build_zero_cst (word);
  if (m_test.inverted && !is_inverted ())
    unlisted = m_code.operate (BIT_XOR_EXPR,
                               any_of (std::exchange (terms, {}), word),
                               (1U << vector_bytes) - 1);
  for (tree delimiter : m_delimiters)
    terms.push_back (m_code.test ({ EQ_EXPR, bytes, delimiter }));
  return m_code.operate (BIT_IOR_EXPR, unlisted, any_of (terms, word));
}

tree
vector_test::stops_at (tree address, bool is_aligned)
{
  return m_code.operate (BIT_XOR_EXPR, listed_at (address, is_aligned),
                         is_inverted () ? (1U << vector_bytes) - 1 : 0);
}

tree
vector_test::stops_from (tree address, unsigned lanes)
{
  tree word = TREE_TYPE (address);
  tree all = build_zero_cst (word);
  for (unsigned at = 0; at < lanes; at += vector_bytes)
    all = m_code.operate (
        BIT_IOR_EXPR, all,
        m_code.operate (
            LSHIFT_EXPR,
            listed_at (m_code.operate (PLUS_EXPR, address, at), false), at));
  return m_code.operate (BIT_XOR_EXPR, all,
                         build_int_cst (word, is_inverted () ? -1 : 0));
}

} // namespace switchlower::loops
