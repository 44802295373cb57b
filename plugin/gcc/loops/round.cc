#include "gcc/loops/round.h"

namespace switchlower::loops
{

void
bindings::add (tree name, symbol value)
{
  m_marked.set (SSA_NAME_VERSION (name) % marks);
  m_newest = std::make_shared<const binding> (
      binding{ name, std::move (value), std::move (m_newest) });
}

const symbol *
bindings::find (tree name) const
{
  if (name == NULL_TREE || TREE_CODE (name) != SSA_NAME
      || !m_marked[SSA_NAME_VERSION (name) % marks])
    return nullptr;
  for (const binding *at = m_newest.get (); at != nullptr;
       at = at->older.get ())
    if (at->name == name)
      return &at->value;
  return nullptr;
}

std::map<unsigned, const symbol *>
bindings::all () const
{
  std::map<unsigned, const symbol *> values;
  for (const binding *at = m_newest.get (); at != nullptr;
       at = at->older.get ())
    values.emplace (SSA_NAME_VERSION (at->name), &at->value);
  return values;
}

bool
operator== (const assumption &a, const assumption &b)
{
  return std::tie (a.code, a.low, a.high, a.sign)
         == std::tie (b.code, b.low, b.high, b.sign);
}

bool
are_opposite (const assumption &a, const assumption &b)
{
  const tree_code denied = invert_tree_comparison (a.code, false);
  return b == assumption{ denied, a.low, a.high, a.sign }
         || b
                == assumption{ swap_tree_comparison (denied), a.high, a.low,
                               a.sign };
}

bool
holds_for (const assumption &fact, std::int64_t low, std::int64_t high)
{
  const int order = wi::cmp (wi::shwi (low, fact.low.bits),
                             wi::shwi (high, fact.low.bits), fact.sign);
  if (order == 0)
    return fact.code == EQ_EXPR || fact.code == LE_EXPR;
  return fact.code == NE_EXPR || (order < 0 && fact.code != EQ_EXPR);
}

std::optional<assumption>
missing (const store &made, tree reference, const linear &address)
{
  const linear ahead = address.plus (made.address, -1);
  if (ahead.factors.empty ())
    return {};
  const auto last_byte
      = [] (tree place) { return int_size_in_bytes (TREE_TYPE (place)) - 1; };
  const std::int64_t overlaps
      = last_byte (reference) + last_byte (gimple_assign_lhs (made.stmt));
  return assumption{ LT_EXPR, linear::number (ahead.bits, overlaps),
                     ahead.plus (last_byte (reference)), UNSIGNED, true };
}

bool
round::may_cross (edge e, const class loop *nest) const
{
  return (e->flags & EDGE_COMPLEX) == 0
         && e->dest != EXIT_BLOCK_PTR_FOR_FN (cfun)
         && flow_bb_inside_loop_p (nest, e->dest)
         && std::none_of (edges.begin (), edges.end (),
                          [&] (edge taken) { return taken->dest == e->dest; });
}

void
round::assume (assumption fact)
{
  fact.edges = edges.size ();
  fact.delimiters = delimiters.size ();
  assumptions.push_back (std::move (fact));
}

bool
round::assume_spared (tree reference, const linear &address)
{
  for (const store &made : stores)
    if (stmt_may_clobber_ref_p (made.stmt, reference))
      {
        std::optional<assumption> miss = missing (made, reference, address);
        if (!miss)
          return false;
        assume (std::move (*miss));
      }
  return true;
}

void
round::set (tree name, const per_byte &value)
{
  names.add (name, value.known.any ()
                       ? symbol (std::make_shared<const per_byte> (value))
                       : symbol ());
}

std::optional<bool>
round::equals (const linear &sum, const linear &number) const
{
  for (const assumption &fact : assumptions)
    if (fact.code == EQ_EXPR && fact.low == sum)
      return fact.high == number;
    else if (fact == assumption{ NE_EXPR, sum, number })
      return false;
  return {};
}

bool
may_change (const round &way, tree reference)
{
  return std::any_of (way.stores.begin (), way.stores.end (),
                      [&] (const store &made) {
                        return stmt_may_clobber_ref_p (made.stmt, reference);
                      });
}

const class loop *
nest_of (const gimple *load)
{
  const class loop *nest = gimple_bb (load)->loop_father;
  while (loop_depth (nest) > 1)
    nest = loop_outer (nest);
  return nest;
}

bool
is_set_before (tree name, const gimple *load)
{
  gimple *definition = SSA_NAME_DEF_STMT (name);
  basic_block block = gimple_bb (definition);
  if (block != gimple_bb (load))
    return block == nullptr
           || dominated_by_p (CDI_DOMINATORS, gimple_bb (load), block);
  return is_a<gphi *> (definition)
         || gimple_uid (definition) < gimple_uid (load);
}

std::vector<assumption>
reaching_label (const gswitch *stmt, unsigned number, const linear &index)
{
  std::vector<assumption> facts;
  const bool is_default = number == 0;
  for (unsigned i = is_default ? 1 : number;
       i < (is_default ? gimple_switch_num_labels (stmt) : number + 1); ++i)
    {
      tree label = gimple_switch_label (stmt, i);
      const auto constant = [&] (tree value) {
        return linear::number (index.bits, TREE_INT_CST_LOW (value));
      };
      const linear low = constant (CASE_LOW (label));
      if (CASE_HIGH (label) == NULL_TREE)
        {
          facts.push_back ({ is_default ? NE_EXPR : EQ_EXPR, index, low });
          continue;
        }
      const linear offset = index.plus (low, -1);
      const linear width = constant (CASE_HIGH (label)).plus (low, -1);
      facts.push_back (is_default ? assumption{ LT_EXPR, width, offset }
                                  : assumption{ LE_EXPR, offset, width });
    }
  return facts;
}

} // namespace switchlower::loops
