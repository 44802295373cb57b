// Finds, among the ways round a loop, those whose effect can be multiplied.

#include "gcc/loops/scanner.h"

namespace switchlower::loops
{
namespace
{

// Beyond this many blocks a name is taken to be live.
constexpr std::size_t most_blocks_searched = 400;

constexpr const char *no_step = "it does not step on by one byte";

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
  while (!pending.empty () && seen.size () <= most_blocks_searched)
    {
      basic_block block = pending.back ();
      pending.pop_back ();
      if (seen.insert (block).second)
        add_predecessors (block);
    }
  return is_used_in_block || seen.count (target) > 0
         || seen.size () > most_blocks_searched;
}

bool
same_bound (const assumption &a, const assumption &b)
{
  return std::tie (a.code, a.low, a.high, a.sign)
         == std::tie (b.code, b.low, b.high, b.sign);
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

// Works out what any number of one round do.
class multiplier
{
public:
  multiplier (scanner &loop, const round &way) : m_loop (loop), m_way (way)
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

  scanner &m_loop;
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

// Rounds with the same effect.
struct family
{
  stride effect;
  byte_set bytes;
  std::vector<const round *> rounds;
};

// The blocks in which WAY branches.
std::vector<basic_block>
forks_of (const round &way)
{
  std::vector<basic_block> forks;
  for (edge e : way.edges)
    if (!single_succ_p (e->src))
      forks.push_back (e->src);
  return forks;
}

// Whether one branch picks between two ways that compute little and join again,
// which GCC turns into a conditional move that is never mispredicted.
bool
only_counts (const survey &found, const round &stepping)
{
  constexpr int most_converted = 3;
  byte_set staying;
  for (const round &way : found.rounds)
    if (way.stores.empty () && way.delimiters.empty ()
        && forks_of (way) == forks_of (stepping)
        && way.statements <= stepping.statements + most_converted)
      staying |= way.bytes;
  return staying.all () && found.byte_tests.size () == 1
         && is_a<const gcond *> (*found.byte_tests.begin ());
}

bool
is_set_outside (tree name, const class loop *loop)
{
  basic_block home = name != NULL_TREE && TREE_CODE (name) == SSA_NAME
                         ? gimple_bb (SSA_NAME_DEF_STMT (name))
                         : nullptr;
  return home == nullptr || !flow_bb_inside_loop_p (loop, home);
}

// Whether all that SUM is made of is set before LOOP is entered.
bool
is_invariant (const linear &sum, const algebra &sums, const class loop *loop)
{
  return std::all_of (
      sum.factors.begin (), sum.factors.end (), [&] (auto term) {
        const unknown &part = sums[term.first];
        return part.name != NULL_TREE ? is_set_outside (part.name, loop)
                                      : is_invariant (part.inner, sums, loop);
      });
}

// The block before the widest loop in which memory and the delimiters stay as
// they are, if there is one.  Whatever changes them, this block runs before the
// loop is entered again.
basic_block
start_of_quiet (const scanner &found)
{
  basic_block start = nullptr;
  const std::vector<linear> &delimiters = found.effect.delimiters;
  for (const class loop *loop = gimple_bb (found.load)->loop_father;
       loop_depth (loop) > 0 && is_set_outside (gimple_vuse (found.load), loop)
       && std::all_of (delimiters.begin (), delimiters.end (),
                       [&] (const linear &delimiter) {
                         return is_invariant (delimiter, found.sums, loop);
                       });
       loop = loop_outer (loop))
    start = get_immediate_dominator (CDI_DOMINATORS, loop->header);
  if (start == nullptr || bb_has_abnormal_pred (start))
    return nullptr;
  return start == ENTRY_BLOCK_PTR_FOR_FN (cfun) ? nullptr : start;
}

// Whether only __builtin_expect or a cold path makes GCC think E so unlikely.
bool
is_hinted_against (edge e)
{
  const profile_probability unlikely
      = profile_probability::guessed_always ().apply_scale (
          101 - param_builtin_expect_probability, 100);
  return EDGE_COUNT (e->src->succs) == 2 && e->probability.initialized_p ()
         && e->probability < unlikely;
}

// GCC's guesses know less about text than the set does.
std::optional<double>
stepping_share (const family &steps)
{
  double share = 0;
  bool is_hinted = true;
  for (const round *way : steps.rounds)
    {
      double chance = 1;
      for (edge e : way->edges)
        if (e->probability.initialized_p ())
          chance *= e->probability.to_reg_br_prob_base ()
                    / double{ REG_BR_PROB_BASE };
      share += chance;
      is_hinted &= std::any_of (way->edges.begin (), way->edges.end (),
                                is_hinted_against);
    }
  if (is_hinted || profile_status_for_fn (cfun) == PROFILE_READ)
    return share;
  return {};
}

// If the first way round takes its next address from a word in memory, what
// that word has to hold for the address to advance by one.
std::optional<mirror>
suppose_mirror (const scanner &loop, const survey &found)
{
  if (found.rounds.empty ())
    return {};
  const std::optional<linear> &next = found.rounds.front ().next_address;
  if (!next || next->factors.size () != 1 || next->factors.begin ()->second != 1
      || loop.sums[next->factors.begin ()->first].fetched == NULL_TREE)
    return {};
  return mirror{ next->plus (-next->constant),
                 loop.address.plus (1 - next->constant) };
}

void
adopt (scanner &loop, family steps)
{
  loop.problem.stops = ~steps.bytes;
  loop.problem.delimiters = steps.effect.delimiters.size ();
  loop.problem.bounds = steps.effect.bounds.size ();
  loop.problem.copies = steps.effect.copy.has_value ();
  loop.problem.stepping_share = stepping_share (steps);
  loop.problem.branches = forks_of (*steps.rounds.front ()).size ();
  for (const round *way : steps.rounds)
    for (edge e : way->edges)
      {
        loop.blocks.push_back (e->dest);
        loop.problem.arms = std::max<std::size_t> (loop.problem.arms,
                                                   EDGE_COUNT (e->src->succs));
      }
  // A loop that looks out for NUL may well have an end that is only a limit.
  if (steps.bytes[0] || !steps.bytes[1])
    loop.end = steps.rounds.front ()->end;
  loop.effect = std::move (steps.effect);
}

} // namespace

std::variant<scanner, const char *>
read_scanner (gassign *load)
{
  if (gimple_has_volatile_ops (load))
    return "the text is volatile";
  if (stmt_could_throw_p (cfun, load))
    return "reading the text may throw";
  scanner loop{ load };
  const std::optional<linear> address
      = loop.sums.address_of (gimple_assign_rhs1 (load),
                              [&] (tree t) { return loop.sums.initial (t); });
  if (!address)
    return "its text has no plain address";
  loop.address = *address;

  survey found = follow_rounds (load, *address, loop.sums, {});
  loop.supposed = suppose_mirror (loop, found);
  if (loop.supposed)
    found = follow_rounds (load, *address, loop.sums, loop.supposed);
  std::vector<family> families;
  const char *obstacle = found.obstacle != nullptr ? found.obstacle : no_step;
  std::size_t most_refused = 0;
  for (const round &way : found.rounds)
    {
      auto effect = multiplier (loop, way).run ();
      if (auto *steps = std::get_if<stride> (&effect))
        {
          auto kin = std::find_if (
              families.begin (), families.end (),
              [&] (const family &f) { return same_effect (f.effect, *steps); });
          if (kin == families.end ())
            kin = families.insert (kin, { std::move (*steps), {}, {} });
          kin->bytes |= way.bytes;
          kin->rounds.push_back (&way);
        }
      else if (way.bytes.count () > most_refused)
        {
          most_refused = way.bytes.count ();
          obstacle = std::get<const char *> (effect);
        }
    }
  if (families.empty ())
    return obstacle;
  family &widest
      = *std::max_element (families.begin (), families.end (),
                           [] (const family &a, const family &b) {
                             return a.bytes.count () < b.bytes.count ();
                           });
  if (widest.bytes.all () && widest.effect.delimiters.empty ())
    return "no byte stops it";
  if (only_counts (found, *widest.rounds.front ()))
    return "it only counts, which GCC does without a branch";
  const bool goes_on = found.rounds.size () > widest.rounds.size ();
  adopt (loop, std::move (widest));
  if (goes_on && !loop.end)
    loop.quiet_from = start_of_quiet (loop);
  loop.problem.start = loop.quiet_from != nullptr ? first_vector::kept
                       : loop.end                 ? first_vector::unaligned
                                                  : first_vector::aligned;
  return loop;
}

} // namespace switchlower::loops
