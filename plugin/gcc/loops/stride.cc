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
same_variable (const variable &a, const variable &b)
{
  return std::tie (a.name, a.first, a.step)
         == std::tie (b.name, b.first, b.step);
}

bool
same_check (const check &a, const check &b)
{
  return a.fact == b.fact && a.is_bound == b.is_bound;
}

bool
differ_by_constants (const check &a, const check &b)
{
  return a.is_bound && b.is_bound && a.fact.code == b.fact.code
         && a.fact.low.factors == b.fact.low.factors
         && a.fact.high.factors == b.fact.high.factors;
}

bool
same_accesses (const stride &a, const stride &b)
{
  return a.delimiters == b.delimiters && a.copy == b.copy
         && a.fetches == b.fetches
         && std::equal (a.cursors.begin (), a.cursors.end (),
                        b.cursors.begin (), b.cursors.end (),
                        [] (const kept_cursor &x, const kept_cursor &y) {
                          return x.stmt == y.stmt && x.address == y.address
                                 && x.value.first == y.value.first;
                        });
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
  std::optional<std::int64_t> constant_after (const linear &sum) const;
  void add_check (assumption fact, bool is_bound);
  void add_bound (const assumption &bound);
  bool add_assumption (assumption fact);
  bool add_variable (tree name, const symbol &value);
  bool add_store (const store &made);
  bool keeps_mirror (const mirror &supposed);
  bool spares_fetched_words ();

  byte_reading &m_loop;
  const round &m_way;
  stride m_effect;
  std::vector<unknown> m_fetched;
  std::size_t m_delimiters_tested = 0;
};

std::optional<std::int64_t>
multiplier::step_of (const unknown &part)
{
  if (part.fetched != NULL_TREE)
    {
      if (step_of (part.inner) != 0
          || (may_change (m_way, part.fetched) && !m_loop.by_state))
        return {};
      if (std::none_of (m_fetched.begin (), m_fetched.end (), [&] (auto &word) {
            return word.fetched == part.fetched && word.inner == part.inner;
          }))
        m_fetched.push_back (part);
      m_effect.fetches = true;
      return 0;
    }
  if (part.mask)
    return step_of (part.inner) == 0 ? std::optional (0) : std::nullopt;
  if (part.name == NULL_TREE)
    {
      // An extended number steps with the narrow one, until that wraps round.
      const std::optional<std::int64_t> step = step_of (part.inner);
      const unsigned bits = part.inner.bits;
      if (step == 1)
        add_bound (
            { NE_EXPR, part.inner,
              linear::number (bits, wi::max_value (bits, part.sign).to_uhwi ()),
              UNSIGNED, bits >= CHAR_BIT * sizeof (int) });
      return step && (*step == 0 || *step == 1) ? step : std::nullopt;
    }
  const symbol *changed = m_way.names.find (part.name);
  if (changed == nullptr)
    return 0;
  const auto *after = std::get_if<linear> (changed);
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
multiplier::add_check (assumption fact, bool is_bound)
{
  fact.delimiters = m_delimiters_tested;
  const check made{ std::move (fact), is_bound };
  if (m_loop.by_state
      && std::none_of (m_effect.checks.begin (), m_effect.checks.end (),
                       [&] (const check &c) { return same_check (c, made); }))
    m_effect.checks.push_back (made);
}

void
multiplier::add_bound (const assumption &bound)
{
  std::vector<assumption> &bounds = m_effect.bounds;
  if (std::find (bounds.begin (), bounds.end (), bound) == bounds.end ())
    bounds.push_back (bound);
  add_check (bound, true);
}

// What SUM is after a round, if the round sets all that it is made of to
// constants.
std::optional<std::int64_t>
multiplier::constant_after (const linear &sum) const
{
  linear total{ sum.bits, sum.constant };
  for (const auto &[which, factor] : sum.factors)
    {
      const unknown &part = m_loop.sums[which];
      std::optional<std::int64_t> value;
      if (const symbol *changed = m_way.names.find (part.name))
        {
          if (const auto *after = std::get_if<linear> (changed);
              after != nullptr && after->factors.empty ())
            value = after->constant;
        }
      else if (part.name == NULL_TREE && part.fetched == NULL_TREE
               && !part.mask)
        if (const auto inner = constant_after (part.inner))
          value = part.sign == SIGNED ? *inner
                                      : zext_hwi (*inner, part.inner.bits);
      if (!value)
        return {};
      total = total.plus (linear{ sum.bits, *value }, factor);
    }
  return total.constant;
}

// It is a bound if one side stands still and the other comes closer by one.
bool
multiplier::add_assumption (assumption fact)
{
  using steps
      = std::pair<std::optional<std::int64_t>, std::optional<std::int64_t>>;
  const steps moves{ step_of (fact.low), step_of (fact.high) };
  if (m_loop.by_state)
    if (const auto low = constant_after (fact.low),
        high = constant_after (fact.high);
        moves == steps{ 0, 0 }
        || (low && high && holds_for (fact, *low, *high)))
      {
        add_check (std::move (fact), false);
        return true;
      }
  if (fact.code == EQ_EXPR)
    return false;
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
      add_bound ({ NE_EXPR, zero, ahead.plus (-1), UNSIGNED, true });
      return m_way.stores.size () == 1 && step_of (made.address) == 1;
    }
  const std::optional<std::int64_t> step = step_of (*made.value);
  if (!step || step_of (made.address) != 0)
    return false;
  m_effect.cursors.push_back (
      { made.stmt, made.address, { *made.value, *step } });
  const std::int64_t last
      = int_size_in_bytes (TREE_TYPE (gimple_assign_lhs (made.stmt))) - 1;
  add_bound ({ LT_EXPR, zero.plus (last), ahead.plus (last), UNSIGNED, true });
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

// A run ends before any store that could change a word which the rounds read.
bool
multiplier::spares_fetched_words ()
{
  for (const unknown &word : std::vector (m_fetched))
    for (const store &made : m_way.stores)
      if (stmt_may_clobber_ref_p (made.stmt, word.fetched))
        if (const auto miss = missing (made, word.fetched, word.inner);
            !miss || !add_assumption (*miss))
          return false;
  return true;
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
    {
      m_delimiters_tested = fact.delimiters;
      if (!add_assumption (fact))
        return "it tests a variable that changes, and is not a bound";
    }
  m_delimiters_tested = m_way.delimiters.size ();
  m_effect.delimiters = m_way.delimiters;
  for (const store &made : m_way.stores)
    if (!add_store (made))
      return "it stores more than a cursor or a copy of the byte";
  for (const auto &[version, value] : m_way.names.all ())
    if (!add_variable (ssa_name (version), *value))
      return "it computes more from each byte than a count";
  if (!spares_fetched_words ())
    return "it changes a variable in memory that it reads";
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
  return same_accesses (a, b) && a.bounds == b.bounds
         && all (a.checks, b.checks, same_check)
         && all (a.variables, b.variables, same_variable);
}

std::optional<stride>
either (const stride &a, const stride &b, const gimple *load)
{
  if (!same_accesses (a, b) || a.checks.size () != b.checks.size ())
    return {};
  stride both = a;
  both.checks.clear ();
  int opposites = 0;
  for (std::size_t i = 0; i < a.checks.size (); ++i)
    if (const check &x = a.checks[i], &y = b.checks[i]; same_check (x, y))
      both.checks.push_back (x);
    else if (!x.is_bound && !y.is_bound && are_opposite (x.fact, y.fact))
      ++opposites;
    else if (differ_by_constants (x, y))
      {
        both.checks.insert (both.checks.end (), { x, y });
        both.bounds.push_back (y.fact);
      }
    else
      return {};

  // What differs must be of no further use.  Any but a PHI may be read again.
  both.variables.clear ();
  for (const auto &[ours, theirs] : { std::pair (&a, &b), std::pair (&b, &a) })
    for (const variable &each : ours->variables)
      if (std::none_of (theirs->variables.begin (), theirs->variables.end (),
                        [&] (auto &v) { return same_variable (v, each); }))
        {
          if (!is_a<gphi *> (SSA_NAME_DEF_STMT (each.name))
              || is_live_at (each.name, load))
            return {};
        }
      else if (ours == &a)
        both.variables.push_back (each);
  return opposites == 1 ? std::optional (std::move (both)) : std::nullopt;
}

} // namespace switchlower::loops
