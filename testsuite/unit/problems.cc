#include "problems.h"

#include "core/cost/weights.h"

#include <algorithm>
#include <set>

namespace switchlower::test
{
namespace
{

key
random_key (random_source &random, unsigned bits)
{
  const key high = random ();
  return (high << 64 | random ()) & low_bits (bits);
}

template <typename Item>
Item
one_of (random_source &random, std::initializer_list<Item> items)
{
  return items.begin ()[random () % items.size ()];
}

std::set<key>
random_starts (random_source &random, const key_space &space)
{
  const unsigned count
      = 1 + random () % one_of (random, { 5U, 12U, 40U, 150U });
  const key origin = one_of<key> (random, { space.flip (0), 0 - key{ count },
                                            random_key (random, space.bits) });
  const key step = one_of<key> (random, { 1, 2, 3, 16, 250, 12288 });
  const auto shape = random () % 6;
  std::set<key> starts;
  key cluster = origin;
  for (unsigned i = 0; i < count; ++i)
    {
      if (random () % 8 == 0)
        cluster = random_key (random, space.bits);
      const std::array<key, 6> choices{
        origin + random () % (2 * key{ count }),
        origin + step * (random () % (2 * key{ count })),
        cluster + random () % 16,
        random_key (random, space.bits),
        space.flip (i == 3 ? 0 : key{ 1 } << random () % space.bits),
        origin + random () % 70000
      };
      starts.insert (choices[shape] & low_bits (space.bits));
    }
  return starts;
}

void
add_random_families (switch_problem &problem, random_source &random)
{
  for (auto families = random () % 3; families > 0; --families)
    {
      family added{ {}, static_cast<unsigned> (random () % 3) };
      for (auto columns = 1 + random () % 2; columns > 0; --columns)
        added.columns.push_back ({ random () % 4 == 0 ? column::kind::address
                                                      : column::kind::integer,
                                   one_of (random, { 32U, 64U }) });
      added.feeds_index = problem.arms.size () % 7 == 0;
      const auto share = one_of (random, { 2U, 9U, 10U });
      const auto bits = one_of (random, { 1U, 3U, 9U, 64U });
      const auto slope = one_of<std::uint64_t> (random, { 0, 0, 1, 7, ~0ULL });
      for (std::size_t i = 0; i < problem.arms.size (); ++i)
        if (random () % 10 < share)
          {
            problem.arms[i] = { problem.families.size (), {}, 0 };
            for (const column &c : added.columns)
              problem.arms[i].operands.push_back (
                  (slope != 0 ? slope * i : random_key (random, bits))
                  & low_bits (c.holds == column::kind::integer ? c.bits : 8));
          }
      problem.families.push_back (added);
    }
}

class interpreter
{
public:
  explicit interpreter (key index) : m_index (index)
  {
  }

  bool undefined = false;

  key
  run (const value &v)
  {
    std::array<key, 3> in{};
    for (std::size_t i = 0; i < in.size () && v->operands[i]; ++i)
      in[i] = run (v->operands[i]);
    return apply (*v, in[0], in[1], in[2]) & low_bits (v->bits);
  }

private:
  key
  checked (bool defined, key operand)
  {
    undefined = undefined || !defined;
    return defined ? operand : 0;
  }

  key
  apply (const operation &op, key a, key b, key c)
  {
    const unsigned width = op.operands[0] ? op.operands[0]->bits : op.bits;
    const auto as_signed = [&] (key k) {
      return static_cast<__int128> (sign_extend (k, width, 128));
    };
    switch (op.code)
      {
      case opcode::index:
        return m_index;
      case opcode::constant:
        return op.number;
      case opcode::resize:
      case opcode::hidden:
        return a;
      case opcode::add:
        return a + b;
      case opcode::subtract:
        return a - b;
      case opcode::multiply:
        return a * b;
      case opcode::bit_and:
        return a & b;
      case opcode::bit_or:
        return a | b;
      case opcode::bit_xor:
        return a ^ b;
      case opcode::shift_left:
        return a << checked (b < width, b);
      case opcode::shift_right:
        return a >> checked (b < width, b);
      case opcode::divide_exact:
        return a % b == 0 ? a / b : ~key{ 0 };
      case opcode::clear_lowest_bit:
        return a & (a - 1);
      case opcode::trailing_zeros:
        return checked (a != 0, trailing_zeros (a));
      case opcode::minimum:
        return std::min (a, b);
      case opcode::bit_at:
        return a >> checked (b < width, b);
      case opcode::equal:
        return a == b ? 1 : 0;
      case opcode::at_most:
        return a <= b ? 1 : 0;
      case opcode::at_most_signed:
        return as_signed (a) <= as_signed (b) ? 1 : 0;
      case opcode::select:
        return a != 0 ? b : c;
      case opcode::load:
        return op.data->entries[checked (a < op.data->entries.size (), a)];
      case opcode::fetch:
        return checked (false, 0);
      }
    return 0;
  }

  key m_index;
};

} // namespace

switch_problem
with_cases (const std::vector<piece> &cases)
{
  switch_problem problem;
  problem.default_arm = 0;
  problem.pieces
      = fold_cases (problem.space, cases, 0, { { 0, low_bits (32) } });
  auto next = cases.begin ();
  for (piece &p : problem.pieces)
    {
      for (p.weight = 1e-12; next != cases.end () && next->low <= p.high;
           ++next)
        p.weight += next->weight;
      problem.arms.resize (
          std::max<std::size_t> (problem.arms.size (), p.arm + 1));
    }
  return problem;
}

switch_problem
evenly_spaced (unsigned count, key first, key step)
{
  std::vector<piece> cases;
  for (unsigned i = 0; i < count; ++i)
    cases.push_back (
        { first + i * step, first + i * step, i + 1, 1.0 / count });
  return with_cases (cases);
}

void
make_constant (switch_problem &problem, random_source &random)
{
  problem.families = { { { column{} }, 0 } };
  for (arm &a : problem.arms)
    a = { 0, { random () % 60000 }, 0 };
}

switch_problem
random_problem (random_source &random)
{
  switch_problem problem;
  key_space &space = problem.space;
  space = { one_of (random, { 8U, 32U, 32U, 64U, 128U }), random () % 2 == 0 };
  const std::set<key> starts = random_starts (random, space);
  if (random () % 8 == 0)
    space.may_be_set
        = random_key (random, 10) << random () % 4 | space.flip (0) | 16;

  const auto arms = one_of<std::size_t> (random, { 2, 3, 8, 0 });
  const auto widest = one_of<key> (random, { 1, 1, 4, 300 });
  std::vector<piece> cases;
  for (const key start : starts)
    if (cases.empty () || cases.back ().high < start)
      cases.push_back (
          { start,
            start
                + std::min (random () % widest, low_bits (space.bits) - start),
            static_cast<arm_id> (
                1 + (arms != 0 ? random () % arms : cases.size ())) });
  interval possible{ 0, low_bits (space.bits) };
  if (random () % 6 == 0)
    possible = { cases.front ().low, cases.back ().high };
  problem.pieces = fold_cases (
      space, cases, random () % 6 == 0 ? unreachable_arm : 0, { possible });
  if (problem.pieces.empty ())
    return random_problem (random);
  problem.default_arm = 0;
  problem.arms.resize (std::max (arms, cases.size ()) + 1);
  problem.loop
      = { static_cast<loop_role> (random () % 4), random () % 16 == 0 };
  add_random_families (problem, random);

  evidence known;
  known.measured = random () % 3 == 0;
  for (std::size_t i = 0; i < problem.arms.size (); ++i)
    known.arms.push_back ({ 1.0 / static_cast<double> (1U << random () % 12),
                            random () % 8 == 0 });
  assign_weights (problem, known);
  return problem;
}

settings
random_settings (random_source &random)
{
  const auto any = [&] {
    return static_cast<lowering> (random () % lowering_names.size ());
  };
  settings options;
  options.for_size = random () % 4 == 0;
  options.quick = random () % 16 == 0;
  options.data_tables = random () % 8 != 0;
  options.selects = random () % 8 != 0;
  options.hides_values = random () % 8 != 0;
  options.median = one_of (random, { median_rule::tuned, median_rule::tuned,
                                     median_rule::tuned, median_rule::middle,
                                     median_rule::densest });
  if (random () % 2 == 0)
    options.forced = { any () };
  for (auto count = random () % 4; count > 0; --count)
    options.disabled |= { any () };
  if (random () % 4 == 0)
    options.density_percent = one_of (random, { 100U, 200U, 5000U });
  return options;
}

target
random_target (random_source &random)
{
  target platform = on (
      one_of (random, { x86 (64), x86 (64), x86 (32), sparc_v7 (), leon3 (),
                        supersparc (), sparc_v9 (), cautious_machine (64) }));
  platform.pic = random () % 2 == 0;
  return platform;
}

settings
only (lowering_set allowed)
{
  settings options;
  options.disabled = lowering_set::all () - allowed;
  return options;
}

target
on (const machine &cpu)
{
  return { cpu };
}

const node *
end_for (const switch_problem &problem, const node &root, key k)
{
  interpreter machine (problem.space.flip (k));
  const node *at = &root;
  while (true)
    if (const auto *branch = std::get_if<branch_node> (&at->action))
      at = (machine.run (branch->condition) != 0 ? branch->yes : branch->no)
               .get ();
    else if (const auto *jump = std::get_if<jump_node> (&at->action))
      {
        const key slot = machine.run (jump->slot);
        if (slot >= jump->successor_of_slot.size ())
          return nullptr;
        at = jump->successors[jump->successor_of_slot[slot]].get ();
      }
    else
      return machine.undefined ? nullptr : at;
}

bool
runs_right (const switch_problem &problem, const node &root, const piece &p,
            key k)
{
  const node *at = end_for (problem, root, k);
  if (at == nullptr)
    return false;
  if (const auto *exit = std::get_if<exit_node> (&at->action))
    return exit->arm == p.arm;
  interpreter machine (problem.space.flip (k));
  const auto &merge = std::get<merge_node> (at->action);
  std::vector<std::uint64_t> operands;
  operands.reserve (merge.operands.size ());
  for (const value &operand : merge.operands)
    operands.push_back (machine.run (operand));
  const arm &expected = problem.arms[p.arm];
  return merge.family == expected.family && operands == expected.operands
         && !machine.undefined;
}

std::vector<key>
keys_to_try (const switch_problem &problem, const piece &p,
             random_source &random)
{
  const key width = p.high - p.low;
  std::vector<key> keys;
  for (const key offset : { key{ 0 }, key{ 1 }, key{ 2 }, width - 1, width,
                            random_key (random, bit_width (width)),
                            random_key (random, bit_width (width) / 2) })
    if (offset <= width && ((p.low + offset) & ~problem.space.may_be_set) == 0)
      keys.push_back (p.low + offset);
  return keys;
}

} // namespace switchlower::test
