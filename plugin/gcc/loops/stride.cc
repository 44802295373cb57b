#include "core/cost/tuning.h"

#include "gcc/loops/stride.h"

namespace switchlower::loops
{
namespace
{

// Whether the value that NAME has at LOAD may be used afterwards.
bool
is_live_at (tree name, const gimple *load)
{
  basic_block home = gimple_bb (SSA_NAME_DEF_STMT (name));
  basic_block target = gimple_bb (load);
  // Blocks at whose end it is live.
  std::vector<basic_block> pending;
  const auto add_predecessors = [&] (basic_block block) {
    if (block != home)
      for (edge e : block->preds)
        pending.push_back (e->src);
  };
  imm_use_iterator i;
  use_operand_p use = nullptr;
  bool is_used_in_block = false;
  FOR_EACH_IMM_USE_FAST (use, i, name)
    if (auto *phi = dyn_cast<gphi *> (USE_STMT (use)))
      pending.push_back (
          gimple_phi_arg_edge (phi, PHI_ARG_INDEX_FROM_USE (use))->src);
    else if (const gimple *user = USE_STMT (use); !is_gimple_debug (user))
      {
        is_used_in_block |= gimple_bb (user) == target
                            && gimple_uid (user) >= gimple_uid (load);
        add_predecessors (gimple_bb (user));
      }
  std::unordered_set<basic_block> seen;
  while (!pending.empty () && seen.size () <= tuning::most_blocks_searched)
    {
      basic_block block = pending.back ();
      pending.pop_back ();
      if (seen.insert (block).second)
        add_predecessors (block);
    }
  return is_used_in_block || seen.count (target) > 0
         || seen.size () > tuning::most_blocks_searched;
}

bool
same_bound (const assumption &a, const assumption &b)
{
  return std::tie (a.code, a.low, a.high, a.sign)
         == std::tie (b.code, b.low, b.high, b.sign);
}

// Works out what any number of one round do.
class multiplier
{
public:
  multiplier (byte_reading &loop, const round &way) : m_loop (loop), m_way (way)
  {
  }

  std::variant<stride, const char *> run ();

private:
  std::optional<std::int64_t> step_of (const unknown &part);
  std::optional<std::int64_t> step_of (const linear &sum);
  void add_bound (const assumption &bound);
  bool add_assumption (assumption fact);
  bool add_variable (tree name, const symbol &value);
  bool add_store (const store &made);
  bool keeps_mirror (const mirror &supposed);

  byte_reading &m_loop;
  const round &m_way;
  stride m_effect;
};

std::optional<std::int64_t>
multiplier::step_of (const unknown &part)
{
  if (part.fetched != NULL_TREE)
    {
      if (step_of (part.inner) != 0 || may_change (m_way, part.fetched))
        return {};
      m_effect.fetches = true;
      return 0;
    }
  if (part.name == NULL_TREE)
    {
      // An extended number steps with the narrow one, until that wraps round.
      const std::optional<std::int64_t> step = step_of (part.inner);
      const unsigned bits = part.inner.bits;
      if (step == 1)
        add_bound ({ NE_EXPR, part.inner,
                     linear::number (
                         bits, wi::max_value (bits, part.sign).to_uhwi ()) });
      return step && (*step == 0 || *step == 1) ? step : std::nullopt;
    }
  const auto changed = TREE_CODE (part.name) == SSA_NAME
                           ? m_way.names.find (SSA_NAME_VERSION (part.name))
                           : m_way.names.end ();
  if (changed == m_way.names.end ())
    return 0;
  const auto *after = std::get_if<linear> (&changed->second);
  const std::optional<linear> before = m_loop.sums.initial (part.name);
  if (after == nullptr || !before || after->factors != before->factors)
    return {};
  return after->plus (*before, -1).constant;
}

// What each round adds to SUM, if that is a constant.
std::optional<std::int64_t>
multiplier::step_of (const linear &sum)
{
  linear total{ sum.bits };
  for (const auto &[which, factor] : sum.factors)
    if (const auto step = step_of (unknown (m_loop.sums[which])))
      total = total.plus (linear{ sum.bits, *step }, factor);
    else
      return {};
  return total.constant;
}

void
multiplier::add_bound (const assumption &bound)
{
  if (std::none_of (
          m_effect.bounds.begin (), m_effect.bounds.end (),
          [&] (const assumption &b) { return same_bound (b, bound); }))
    m_effect.bounds.push_back (bound);
}

// It is a bound if one side stands still and the other comes closer by one.
bool
multiplier::add_assumption (assumption fact)
{
  using steps
      = std::pair<std::optional<std::int64_t>, std::optional<std::int64_t>>;
  const steps moves{ step_of (fact.low), step_of (fact.high) };
  if (fact.code == NE_EXPR
      && (moves == steps{ 0, 1 } || moves == steps{ -1, 0 }))
    std::swap (fact.low, fact.high);
  else if (moves != steps{ 1, 0 } && moves != steps{ 0, -1 })
    return false;
  add_bound (fact);
  return true;
}

// Even a dead name is kept up to date if it can be, since sums are traced back
// through dead names.
bool
multiplier::add_variable (tree name, const symbol &value)
{
  if (!is_set_before (name, m_loop.load))
    return true;
  if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name))
    return false;
  if (const std::optional<linear> before = m_loop.sums.initial (name))
    if (const auto step = step_of (*before))
      {
        if (*step != 0)
          m_effect.variables.push_back ({ name, {}, *step });
        return true;
      }
  if (const auto *after = std::get_if<linear> (&value))
    if (const auto step = step_of (*after))
      {
        m_effect.variables.push_back ({ name, *after, *step });
        return true;
      }
  return !is_live_at (name, m_loop.load);
}

// The bounds end a run before any byte that the store could have changed.
bool
multiplier::add_store (const store &made)
{
  const linear ahead = made.address.plus (m_loop.address, -1);
  const linear zero{ ahead.bits };
  if (!made.value)
    {
      m_effect.copy = made.address;
      add_bound ({ NE_EXPR, zero, ahead.plus (-1) });
      return m_way.stores.size () == 1 && step_of (made.address) == 1;
    }
  const std::optional<std::int64_t> step = step_of (*made.value);
  if (!step || step_of (made.address) != 0)
    return false;
  m_effect.cursors.push_back (
      { made.stmt, made.address, { *made.value, *step } });
  const std::int64_t last
      = int_size_in_bytes (TREE_TYPE (gimple_assign_lhs (made.stmt))) - 1;
  add_bound ({ LT_EXPR, zero.plus (last), ahead.plus (last) });
  return true;
}

// Whether what was supposed of one round is then true of the next.
bool
multiplier::keeps_mirror (const mirror &supposed)
{
  const unknown word = m_loop.sums[supposed.word.factors.begin ()->first];
  m_effect.fetches = true;
  return m_way.uses_mirror && m_way.stores.size () == 1
         && step_of (word.inner) == 0
         && m_way.stores.front ().address == word.inner
         && m_way.stores.front ().value == supposed.value.plus (1);
}

std::variant<stride, const char *>
multiplier::run ()
{
  if (step_of (m_loop.address) != 1)
    return no_step;
  for (const linear &delimiter : m_way.delimiters)
    if (step_of (delimiter) != 0 || m_effect.fetches)
      return "it compares the byte with a value that may change";
  if (m_loop.supposed && !keeps_mirror (*m_loop.supposed))
    return no_step;
  for (const assumption &fact : m_way.assumptions)
    if (!add_assumption (fact))
      return "it tests a variable that is not a bound";
  m_effect.delimiters = m_way.delimiters;
  for (const store &made : m_way.stores)
    if (!add_store (made))
      return "it stores more than a cursor or a copy of the byte";
  for (const auto &[version, value] : m_way.names)
    if (!add_variable (ssa_name (version), value))
      return "it computes more from each byte than a count";
  return std::move (m_effect);
}

} // namespace

std::variant<stride, const char *>
multiply (byte_reading &loop, const round &way)
{
  return multiplier (loop, way).run ();
}

bool
same_effect (const stride &a, const stride &b)
{
  const auto all = [] (const auto &x, const auto &y, const auto &same) {
    return std::equal (x.begin (), x.end (), y.begin (), y.end (), same);
  };
  return a.delimiters == b.delimiters && a.copy == b.copy
         && a.fetches == b.fetches && all (a.bounds, b.bounds, same_bound)
         && all (a.variables, b.variables,
                 [] (const variable &x, const variable &y) {
                   return std::tie (x.name, x.first, x.step)
                          == std::tie (y.name, y.first, y.step);
                 })
         && all (a.cursors, b.cursors,
                 [] (const kept_cursor &x, const kept_cursor &y) {
                   return x.stmt == y.stmt && x.address == y.address
                          && x.value.first == y.value.first;
                 });
}

} // namespace switchlower::loops
