// The lowerings by name, as options, dumps and reports spell them.

#ifndef SWITCHLOWER_CORE_IR_LOWERING_H
#define SWITCHLOWER_CORE_IR_LOWERING_H

#include <array>
#include <bitset>
#include <initializer_list>
#include <string>
#include <string_view>

namespace switchlower
{

enum class lowering
{
  tree,
  chain,
  interval,
  rebase,
  stride,
  single_bit,
  hash,
  table,
  mask,
  bitmap,
  class_map,
  pages,
  rank,
  lookup,
  linear,
  packed,
  merge,
  guess,
  defer,
  thread,
  unswitch,
  strings,
  skip,
  if_tree,
  search,
  fields,
  structs,
  two_keys,
  identity
};

// In the order of the enumeration.
constexpr std::array<std::string_view, 29> lowering_names{
  "tree",   "chain",  "interval", "rebase",   "stride",    "single-bit",
  "hash",   "table",  "mask",     "bitmap",   "class-map", "pages",
  "rank",   "lookup", "linear",   "packed",   "merge",     "guess",
  "defer",  "thread", "unswitch", "strings",  "skip",      "if-tree",
  "search", "fields", "structs",  "two-keys", "identity"
};

// A set of the COUNT members of an enumeration.
template <typename Member, std::size_t count>
class enum_set
{
public:
  enum_set () = default;
  enum_set (std::initializer_list<Member> members)
  {
    for (const Member m : members)
      m_bits[static_cast<std::size_t> (m)] = true;
  }

  static enum_set
  all ()
  {
    return enum_set (~std::bitset<count> ());
  }

  bool
  has (Member m) const
  {
    return m_bits[static_cast<std::size_t> (m)];
  }

  bool
  empty () const
  {
    return m_bits.none ();
  }

  std::size_t
  size () const
  {
    return m_bits.count ();
  }

  enum_set &
  operator|= (enum_set other)
  {
    m_bits |= other.m_bits;
    return *this;
  }

  friend bool
  operator== (enum_set a, enum_set b)
  {
    return a.m_bits == b.m_bits;
  }

  friend enum_set
  operator| (enum_set a, enum_set b)
  {
    return a |= b;
  }

  friend enum_set
  operator& (enum_set a, enum_set b)
  {
    return enum_set (a.m_bits & b.m_bits);
  }

  friend enum_set
  operator- (enum_set a, enum_set b)
  {
    return enum_set (a.m_bits & ~b.m_bits);
  }

private:
  explicit enum_set (std::bitset<count> bits) : m_bits (bits)
  {
  }

  std::bitset<count> m_bits;
};

using lowering_set = enum_set<lowering, lowering_names.size ()>;

// Those that read another spelling as a problem for the rest.
inline lowering_set
readers ()
{
  return { lowering::if_tree, lowering::search,   lowering::fields,
           lowering::structs, lowering::two_keys, lowering::identity };
}

// Those from which the search builds the plan of a switch.  The others are
// about its weights, its rival in GCC, the loop around it, or other kinds of
// dispatch.
inline lowering_set
switch_lowerings ()
{
  return lowering_set::all () - readers ()
         - lowering_set{ lowering::guess,   lowering::defer,
                         lowering::thread,  lowering::unswitch,
                         lowering::strings, lowering::skip };
}

// "hash, lookup"
inline std::string
names_of (lowering_set lowerings)
{
  std::string names;
  for (std::size_t i = 0; i < lowering_names.size (); ++i)
    if (lowerings.has (static_cast<lowering> (i)))
      names.append (names.empty () ? "" : ", ").append (lowering_names[i]);
  return names;
}

} // namespace switchlower

#endif
