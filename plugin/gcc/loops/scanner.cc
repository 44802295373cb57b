// Finds, among the ways round a loop, those whose effect can be multiplied.

#include "core/cost/tuning.h"

#include "gcc/loops/scanner.h"

#include "gcc/loops/bounds.h"
#include "gcc/loops/families.h"
#include "gcc/loops/initialised.h"

namespace switchlower::loops
{
namespace
{

bool
makes_call (basic_block block)
{
  for (auto at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
    if (is_gimple_call (gsi_stmt (at)) || is_a<gasm *> (gsi_stmt (at)))
      return true;
  return false;
}

// Whether there may be a way round through START that makes no call.  Most
// loads have none, and this is far quicker to see than by following the bytes.
bool
may_go_round (basic_block start)
{
  auto_bitmap seen;
  auto_vec<basic_block> pending;
  pending.safe_push (start);
  for (std::size_t searched = 0; !pending.is_empty (); ++searched)
    if (basic_block block = pending.pop (); !makes_call (block))
      for (edge e : block->preds)
        {
          if (e->src == start || searched > tuning::most_blocks_searched)
            return true;
          if (e->src != ENTRY_BLOCK_PTR_FOR_FN (cfun)
              && bitmap_set_bit (seen, e->src->index))
            pending.safe_push (e->src);
        }
  return false;
}

bool
is_set_outside (tree name, const class loop *loop)
{
  basic_block home = name != NULL_TREE && TREE_CODE (name) == SSA_NAME
                         ? gimple_bb (SSA_NAME_DEF_STMT (name))
                         : nullptr;
  return home == nullptr || !flow_bb_inside_loop_p (loop, home);
}

// Only through a PHI or a word in memory can one round pass an address on to
// the next.  That of an entry in a table of classes has neither.
bool
may_advance (const byte_reading &loop)
{
  const class loop *nest = nest_of (loop.load);
  const std::set<tree> names = loop.sums.names_in (loop.address);
  return std::any_of (names.begin (), names.end (), [&] (tree name) {
    return !is_set_outside (name, nest)
           && (is_a<gphi *> (SSA_NAME_DEF_STMT (name))
               || TYPE_PRECISION (TREE_TYPE (name)) > BITS_PER_UNIT);
  });
}

// As a state machine reads its byte.  Others are not worth a second walk.
bool
is_in_each_round (const gassign *load)
{
  const class loop *loop = gimple_bb (load)->loop_father;
  return std::all_of (
      begin (loop->header->preds), end (loop->header->preds), [&] (edge e) {
        return !flow_bb_inside_loop_p (loop, e->src)
               || dominated_by_p (CDI_DOMINATORS, e->src, gimple_bb (load));
      });
}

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

// Whether one test picks between ways that compute little and join again.  GCC
// makes a conditional move of two, and a switch whose arms are alike becomes a
// lookup.  Neither is ever mispredicted, or slowed by a row of stops.
bool
only_counts (const survey &found, const round &stepping)
{
  if (found.byte_tests.size () != 1)
    return false;
  const int further = is_a<const gcond *> (*found.byte_tests.begin ())
                          ? tuning::most_converted_statements
                          : 0;
  byte_set staying;
  for (const round &way : found.rounds)
    if (way.stores.empty () && way.delimiters.empty ()
        && forks_of (way) == forks_of (stepping)
        && way.statements <= stepping.statements + further)
      staying |= way.bytes;
  return staying.all ();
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

// Whether no store in LOOP leads to MEMORY, a virtual operand.  A store
// that GCC has removed may have left its PHIs behind.
bool
is_unchanged (tree memory, const class loop *loop)
{
  std::vector<tree> pending{ memory };
  std::unordered_set<tree> seen;
  while (!pending.empty ())
    {
      tree state = pending.back ();
      pending.pop_back ();
      if (is_set_outside (state, loop) || !seen.insert (state).second)
        continue;
      auto *phi = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (state));
      if (phi == nullptr)
        return false;
      for (unsigned i = 0; i < gimple_phi_num_args (phi); ++i)
        pending.push_back (gimple_phi_arg_def (phi, i));
    }
  return true;
}

// The widest loop in which memory and the delimiters stay as they are, if there
// is one and it holds several runs.
const class loop *
widest_quiet_loop (const scanner &found, bool goes_on)
{
  const class loop *widest = nullptr;
  const std::vector<linear> &delimiters = found.effect.delimiters;
  for (const class loop *loop = gimple_bb (found.load)->loop_father;
       loop_depth (loop) > 0 && is_unchanged (gimple_vuse (found.load), loop)
       && std::all_of (delimiters.begin (), delimiters.end (),
                       [&] (const linear &delimiter) {
                         return is_invariant (delimiter, found.sums, loop);
                       });
       loop = loop_outer (loop))
    if (goes_on || loop != gimple_bb (found.load)->loop_father)
      widest = loop;
  return widest;
}

// One that runs whenever LOOP is to be entered anew, or null.
basic_block
block_before (const class loop *loop)
{
  basic_block start = get_immediate_dominator (CDI_DOMINATORS, loop->header);
  return start == ENTRY_BLOCK_PTR_FOR_FN (cfun) || bb_has_abnormal_pred (start)
             ? nullptr
             : start;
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

bool
picks_state (const scanner &loop, edge e)
{
  return loop.by_state
         && loop.byte_tests.count (gsi_stmt (gsi_last_nondebug_bb (e->src)))
                == 0;
}

// GCC's guesses know less about text than the set does.
std::optional<double>
stepping_share (const scanner &loop, const family &steps)
{
  double share = 0;
  bool is_hinted = true;
  for (const round *way : steps.rounds)
    {
      double chance = 1;
      for (edge e : way->edges)
        if (e->probability.initialized_p () && !picks_state (loop, e))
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

// The pointer that bounds STEPS, if a skip may branch on it and trust it.
std::optional<linear>
trusted_end (scanner &loop, const family &steps)
{
  const std::optional<linear> &end = steps.rounds.front ()->end;
  // A loop that looks out for NUL may well have an end that is only a limit.
  if (!end || (!steps.bytes[0] && steps.bytes[1]))
    return {};
  // A skip that fetches first sees that the source gets to its first bound.
  const auto &bounds = steps.effect.bounds;
  const bool is_reached = loop.by_state
                          || (steps.effect.fetches && !bounds.empty ()
                              && bounds.front ().high == *end);
  return is_reached || is_initialised (*end, loop) ? end : std::nullopt;
}

// Whether it is never a byte that ends LOOP, so that it goes through all of its
// text.
bool
is_exhaustive (const class loop *loop)
{
  const auto_vec<edge> exits = get_loop_exit_edges (loop);
  return std::all_of (exits.begin (), exits.end (), [] (edge e) {
    const auto *test
        = safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_nondebug_bb (e->src)));
    return test != nullptr
           && TYPE_PRECISION (TREE_TYPE (gimple_cond_lhs (test)))
                  == POINTER_SIZE
           && !CONSTANT_CLASS_P (gimple_cond_rhs (test));
  });
}

// Whether the loop goes round again after every stop but NUL.  One that a quote
// ends seldom has a second run.
bool
goes_on (const survey &found, const family &steps)
{
  byte_set staying = 1;
  for (const round &way : found.rounds)
    staying |= way.bytes;
  return staying.all () && found.rounds.size () > steps.rounds.size ();
}

// Whether the loop around LOOP has it look for one delimiter after another in
// the same text.
bool
searches_again (const scanner &loop)
{
  const class loop *inner = gimple_bb (loop.load)->loop_father;
  if (loop_depth (inner) < 2)
    return false;
  const class loop *outer = loop_outer (inner);
  const auto is_fixed = [&] (const linear &sum) {
    return is_invariant (sum, loop.sums, outer);
  };
  const auto starts_alike = [&] (tree name) {
    if (name == NULL_TREE || is_set_outside (name, outer))
      return name != NULL_TREE;
    auto *phi = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (name));
    if (phi == nullptr || gimple_bb (phi) != inner->header)
      return false;
    return std::all_of (
        begin (inner->header->preds), end (inner->header->preds), [&] (edge e) {
          algebra sums;
          const auto start = sums.initial (PHI_ARG_DEF_FROM_EDGE (phi, e));
          return flow_bb_inside_loop_p (inner, e->src)
                 || (start && is_invariant (*start, sums, outer));
        });
  };
  const std::vector<linear> &delimiters = loop.effect.delimiters;
  const std::set<tree> names = loop.sums.names_in (loop.address);
  return !std::all_of (delimiters.begin (), delimiters.end (), is_fixed)
         && std::all_of (names.begin (), names.end (), starts_alike);
}

// GOES_ON if the load's own loop does so after a stop.
void
choose_start (scanner &loop, bool goes_on)
{
  const class loop *quiet = widest_quiet_loop (loop, goes_on);
  const std::vector<assumption> &bounds = loop.effect.bounds;
  const bool may_keep
      = quiet != nullptr
        && (!loop.end
            || (is_exhaustive (quiet)
                && std::all_of (bounds.begin (), bounds.end (), [&] (auto &b) {
                     return is_at_end (b, loop);
                   })));
  if (may_keep)
    loop.quiet_from = block_before (quiet);
  const bool keeps = loop.quiet_from != nullptr;
  loop.problem.keeps_window = keeps && loop.end;
  loop.problem.start = loop.end ? first_vector::unaligned
                       : keeps  ? first_vector::kept
                                : first_vector::aligned;
}

// Whether a skip may branch on BOUND, and leave its last rounds to the source.
bool
may_be_distant (const assumption &bound, scanner &loop)
{
  if (loop.by_state)
    return bound.is_remote;
  if (bound.is_remote)
    return is_initialised (rounds_left (bound), loop);
  // A search gains even on a short field, whose end is often mispredicted.
  return loop.problem.copies
         && std::none_of (loop.blocks.begin (), loop.blocks.end (),
                          bb_has_abnormal_pred)
         && is_initialised (bound.low, loop)
         && is_initialised (bound.high, loop);
}

void
adopt (scanner &loop, const survey &found, family steps)
{
  loop.byte_tests = found.byte_tests;
  loop.problem.checks = steps.effect.checks.size ();
  loop.problem.stops = ~steps.bytes;
  loop.problem.delimiters = steps.effect.delimiters.size ();
  loop.problem.bounds = steps.effect.bounds.size ();
  loop.problem.copies = steps.effect.copy.has_value ();
  loop.problem.is_seldom_entered
      = gimple_bb (loop.load)->count < ENTRY_BLOCK_PTR_FOR_FN (cfun)->count;
  loop.problem.fetches = steps.effect.fetches || loop.by_state;
  loop.problem.stepping_share = stepping_share (loop, steps);
  loop.problem.branches = forks_of (*steps.rounds.front ()).size ();
  for (const round *way : steps.rounds)
    for (edge e : way->edges)
      {
        loop.blocks.push_back (e->dest);
        if (!picks_state (loop, e))
          loop.problem.arms = std::max<std::size_t> (
              loop.problem.arms, EDGE_COUNT (e->src->succs));
      }
  loop.end = trusted_end (loop, steps);
  loop.effect = std::move (steps.effect);
  for (const assumption &bound : loop.effect.bounds)
    if (may_be_distant (bound, loop))
      loop.distant_bounds.push_back (bound);
  loop.problem.searches_set = searches_again (loop);
  choose_start (loop, goes_on (found, steps));
}

bool
never_stops (const family &steps)
{
  return steps.bytes.all () && steps.effect.delimiters.empty ();
}

// Whether a skip would branch on a value that the source may leave unset, since
// other tests decide for it.  Memcheck would report that.
bool
checks_unasked (scanner &loop, const family &steps)
{
  const std::vector<check> &checks = steps.effect.checks;
  return std::any_of (checks.begin (), checks.end (), [&] (const check &each) {
    return each.fact.is_combined
           && !(each.is_bound
                && is_initialised (rounds_left (each.fact), loop));
  });
}

// One for each state of LOOP in which bytes only step on.
std::vector<scanner>
read_states (scanner loop)
{
  loop.by_state = true;
  const survey found
      = follow_rounds (loop.load, loop.address, loop.sums, {}, true);
  auto outcome = find_families (loop, found);
  std::vector<scanner> states;
  if (auto *families = std::get_if<std::vector<family>> (&outcome))
    for (family &steps : *families)
      if (steps.bytes.count () >= tuning::fewest_bytes_in_state
          && !never_stops (steps) && !checks_unasked (loop, steps))
        if (edge entry = find_entry (loop, found, steps);
            entry != nullptr
            && std::none_of (states.begin (), states.end (), [&] (auto &other) {
                 return other.entry == entry;
               }))
          {
            states.push_back (loop);
            states.back ().entry = entry;
            adopt (states.back (), found, std::move (steps));
          }
  return states;
}

} // namespace

std::variant<std::vector<scanner>, const char *>
read_scanners (gassign *load, bool with_states)
{
  if (gimple_has_volatile_ops (load))
    return "the text is volatile";
  if (stmt_could_throw_p (cfun, load))
    return "reading the text may throw";
  scanner loop{ { load } };
  const std::optional<linear> address
      = loop.sums.address_of (gimple_assign_rhs1 (load),
                              [&] (tree t) { return loop.sums.initial (t); });
  if (!address)
    return "its text has no plain address";
  loop.address = *address;
  if (!may_advance (loop))
    return no_step;
  if (!may_go_round (gimple_bb (load)))
    return has_call;

  survey found = follow_rounds (load, *address, loop.sums, {}, false);
  loop.supposed = suppose_mirror (loop, found);
  if (loop.supposed)
    found = follow_rounds (load, *address, loop.sums, loop.supposed, false);
  auto families = find_families (loop, found);
  if (const auto *obstacle = std::get_if<const char *> (&families))
    {
      std::vector<scanner> states;
      if (with_states && found.tests_state && !loop.supposed
          && is_in_each_round (load))
        states = read_states (std::move (loop));
      if (states.empty ())
        return *obstacle;
      return states;
    }
  family &widest = std::get<std::vector<family>> (families).front ();
  if (never_stops (widest))
    return "no byte stops it";
  if (only_counts (found, *widest.rounds.front ()))
    return "it only counts, which needs no branch";
  adopt (loop, found, std::move (widest));
  return std::vector{ std::move (loop) };
}

} // namespace switchlower::loops
