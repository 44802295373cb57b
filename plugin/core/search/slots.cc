#include "core/search/slots.h"

#include <algorithm>
#include <unordered_map>

namespace switchlower
{
namespace
{

// Slots are 32 bits wide, or as wide as an address if they come that way.
value
as_slot (const search &s, const value &v)
{
  return v->bits == s.model.cpu ().word_bits ? v : resize (v, 32);
}

// Whether a table may be read by a slot that IS_CLAMPED or not.
bool
may_load (const search &s, bool is_clamped)
{
  return s.options.data_tables && (is_clamped || !s.options.clamps_loads);
}

value
clamped (const value &slot, key last)
{
  return binary (opcode::minimum, unary (opcode::hidden, slot), last);
}

// GCC would set the constants of MISS ahead of the test, where they take the
// delay slot that a taken branch has for the first instruction of HIT.
plan
kept_apart (const search &s, plan miss, const plan &hit)
{
  const auto *exit = std::get_if<exit_node> (&miss.root->action);
  const double weight = miss.root->weight;
  if (exit != nullptr && std::holds_alternative<merge_node> (hit.root->action)
      && s.options.hides_values && !s.options.for_size
      && weight < (1 - tuning::worth_taking) * (weight + hit.root->weight))
    miss.root
        = std::make_shared<node> (node{ exit_node{ exit->arm, true }, weight });
  return miss;
}

//   if (hit) act on slot; else ...
void
offer_guarded (search &s, const region &live, const indexing &map,
               double budget, contest &best)
{
  const slots inner{ live.renumbered (as_slot (s, map.slot), map.found),
                     map.count, budget, may_load (s, map.is_clamped) };
  const bool guarded = !map.missed.pieces.empty ();
  const double weight = inner.live.weight ();
  const cost indexing_cost
      = s.model
            .compute (inner.live.subject,
                      { live.subject, guarded ? map.hit : nullptr })
            .weighted (weight);
  double left = best.bound () - s.model.score (indexing_cost);
  test_price guard{};
  if (guarded)
    {
      guard = s.model.test (map.hit, live.subject);
      left -= s.model.score (
          s.model.branch (guard, weight, map.missed.weight ()));
    }

  std::optional<plan> whole = best_action (s, inner, left);
  if (whole && guarded)
    {
      const auto miss
          = s.solve (map.missed, left - s.model.score (whole->price));
      if (!miss)
        return;
      // Behind a key check the lookup is one load, which just fills that slot.
      const machine &cpu = s.model.cpu ();
      const bool taken = cpu.expects_taken
                         || (!cpu.predicts_branches && !map.is_range_check);
      whole = s.branch (map.hit, guard, *whole,
                        taken ? kept_apart (s, *miss, *whole) : *miss);
    }
  if (whole)
    best.offer (
        { whole->root, whole->price + indexing_cost, whole->uses | map.uses });
}

// In a loop the spare slot's number stays in a register, and a comparison with
// that needs only the carry flag, which makes for the quickest conditional
// move.
value
slot_or_spare (const search &s, const indexing &map)
{
  const unsigned word_bits = s.model.cpu ().word_bits;
  if (s.options.clamps_loads && map.is_range_check)
    return as_slot (s, clamped (map.slot, map.count));
  if (!s.problem.loop.in_loop () || s.options.for_size
      || !s.options.hides_values || map.slot->bits > word_bits
      || map.slot->bits < 32)
    return as_slot (s, map.is_range_check
                           ? binary (opcode::minimum, map.slot, map.count)
                           : select (map.hit, map.slot,
                                     constant (map.count, map.slot->bits)));
  const value spare = unary (opcode::hidden, constant (map.count, word_bits));
  const value slot = resize (map.slot, word_bits);
  if (!map.is_range_check)
    return select (map.hit, slot, spare);
  return select (
      binary (opcode::at_most, resize (spare, map.slot->bits), map.slot), spare,
      slot);
}

//   act on (hit ? slot : spare)
void
offer_unguarded (search &s, const region &live, const indexing &map,
                 double budget, contest &best)
{
  piece spare{ map.count, map.count, map.missed.pieces.front ().arm };
  for (const piece &p : map.missed.pieces)
    {
      spare.weight += p.weight;
      spare.arm_bytes += p.arm_bytes;
    }
  slots all{ live.renumbered (slot_or_spare (s, map), map.found), map.count + 1,
             budget, may_load (s, map.is_clamped || map.is_range_check) };
  append_folded (all.live.pieces, spare);
  // A miss that repeats is far cheaper as a branch than as an indirect jump.
  all.live.barred |= { lowering::table };
  const cost indexing_cost
      = s.model.compute (all.live.subject, { live.subject })
            .weighted (live.weight ());
  if (const auto whole
      = best_action (s, all, best.bound () - s.model.score (indexing_cost)))
    best.offer (
        { whole->root, whole->price + indexing_cost, whole->uses | map.uses });
}

} // namespace

double
byte_budget (const search &s, const region &live)
{
  return s.options.density () * s.options.data_table_scale
         * static_cast<double> (count_comparisons (s.problem, live.pieces))
         * s.model.platform ().jump_entry_bytes;
}

indexing
up_to (const region &live, key last)
{
  auto [found, missed] = split_at (live, last);
  const value &x = live.subject;

  return { binary (opcode::at_most, x, last),
           x,
           true,
           static_cast<std::uint64_t> (last + 1),
           std::move (found),
           live.with (std::move (missed)),
           {} };
}

std::pair<std::vector<piece>, std::vector<piece>>
separate_default (const switch_problem &problem, const region &live)
{
  std::vector<piece> cases;
  std::vector<piece> others;
  for (const piece &p : live.pieces)
    (p.arm != problem.default_arm ? cases : others).push_back (p);
  return { std::move (cases), std::move (others) };
}

std::vector<piece>
single_keys (const key_space &space, const piece &whole)
{
  std::vector<piece> keys;
  for (auto k = space.possible_from (whole.low); k && *k <= whole.high;
       k = *k < whole.high ? space.possible_from (*k + 1) : std::nullopt)
    keys.push_back ({ *k, *k, whole.arm });
  for (piece &p : keys)
    {
      p.weight = whole.weight / static_cast<double> (keys.size ());
      p.arm_bytes = whole.arm_bytes / static_cast<double> (keys.size ());
    }
  return keys;
}

std::vector<piece>
fill_with_default (const std::vector<piece> &cases, std::vector<piece> &missed,
                   key last)
{
  std::vector<piece> all;
  key next = 0;
  const auto fill_below = [&] (key end) {
    if (missed.empty () || next == end)
      return;
    piece &donor = missed[all.size () % missed.size ()];
    const double share = donor.weight / 8;
    donor.weight -= share;
    all.push_back ({ next, end - 1, donor.arm, share });
  };
  for (const piece &p : cases)
    {
      fill_below (p.low);
      append_folded (all, p);
      next = p.high + 1;
    }
  fill_below (last + 1);
  return all;
}

void
offer_indexed (search &s, const region &live, const indexing &map,
               contest &best)
{
  const double budget = byte_budget (s, live);
  const std::optional<arm_id> missed
      = map.missed.pieces.empty () ? std::nullopt : map.missed.only_arm ();
  if (missed && s.model.cpu ().select && !s.options.quick
      && (s.merges_into (*missed)
          || (!s.options.for_size
              && map.missed.weight () > tuning::often_missed * live.weight ())))
    offer_unguarded (s, live, map, budget, best);
  offer_guarded (s, live, map, budget, best);
  if (s.options.data_tables && !may_load (s, map.is_clamped))
    {
      indexing safe = map;
      safe.slot = clamped (as_slot (s, map.slot), map.count - 1);
      safe.is_clamped = true;
      offer_guarded (s, live, safe, budget, best);
    }
}

std::optional<plan>
best_action (search &s, const slots &input, double bound)
{
  contest best (s, bound);
  if (input.live.only_arm ())
    best.offer (s.exit (input.live));
  else if (s.floor (input.live) < bound)
    for (const auto propose : { propose_lookup, propose_jump_table,
                                propose_membership, propose_class_map })
      propose (s, input, best);
  return best.winner ();
}

std::vector<std::vector<piece>>
group_pieces (const region &live,
              const std::function<std::size_t (arm_id)> &group_of)
{
  std::unordered_map<std::size_t, std::size_t> positions;
  std::vector<std::vector<piece>> groups;
  for (const piece &p : live.pieces)
    {
      const auto [found, is_new]
          = positions.try_emplace (group_of (p.arm), groups.size ());
      if (is_new)
        groups.emplace_back ();
      groups[found->second].push_back (p);
    }
  return groups;
}

} // namespace switchlower
