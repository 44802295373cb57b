#include "core/ir/value.h"

#include <algorithm>
#include <cassert>

namespace switchlower
{
namespace
{

value
make (operation op)
{
  return std::make_shared<const operation> (std::move (op));
}

bool
is_identity (opcode code, key b, unsigned bits)
{
  switch (code)
    {
    case opcode::add:
    case opcode::subtract:
    case opcode::bit_or:
    case opcode::bit_xor:
    case opcode::shift_left:
    case opcode::shift_right:
      return b == 0;
    case opcode::multiply:
    case opcode::divide_exact:
      return b == 1;
    case opcode::bit_and:
      return b == low_bits (bits);
    default:
      return false;
    }
}

} // namespace

value
index_value (unsigned bits)
{
  return make ({ opcode::index, bits, {}, 0, {} });
}

value
constant (key number, unsigned bits)
{
  return make ({ opcode::constant, bits, {}, number & low_bits (bits), {} });
}

value
resize (const value &a, unsigned bits)
{
  return a->bits == bits ? a : make ({ opcode::resize, bits, { a }, 0, {} });
}

value
unary (opcode code, const value &a)
{
  return make ({ code, a->bits, { a }, 0, {} });
}

value
binary (opcode code, const value &a, const value &b)
{
  const bool compares = code == opcode::equal || code == opcode::at_most
                        || code == opcode::at_most_signed
                        || code == opcode::bit_at;
  return make ({ code, compares ? 1 : a->bits, { a, b }, 0, {} });
}

value
binary (opcode code, const value &a, key b)
{
  b &= low_bits (a->bits);
  if (is_identity (code, b, a->bits))
    return a;
  if (code == opcode::multiply && is_power_of_two (b))
    return binary (opcode::shift_left, a, trailing_zeros (b));
  return binary (code, a, constant (b, a->bits));
}

value
select (const value &condition, const value &yes, const value &no)
{
  assert (condition->bits == 1 && yes->bits == no->bits);
  return make ({ opcode::select, yes->bits, { condition, yes, no }, 0, {} });
}

value
load (std::shared_ptr<const table> data, const value &slot, unsigned bits)
{
  return make ({ opcode::load, bits, { slot }, 0, std::move (data) });
}

value
load (table data, const value &slot, unsigned bits)
{
  return load (std::make_shared<const table> (std::move (data)), slot, bits);
}

value
fetch (const value &offset, unsigned bytes, const value &condition)
{
  return make ({ opcode::fetch, 8 * bytes, { offset, condition }, 0, {} });
}

void
for_each_operation (const value &v,
                    const std::function<void (const operation &)> &visit)
{
  std::vector<const operation *> found{ v.get () };
  for (std::size_t i = 0; i < found.size (); ++i)
    {
      visit (*found[i]);
      for (const value &operand : found[i]->operands)
        if (operand
            && std::count (found.begin (), found.end (), operand.get ()) == 0)
          found.push_back (operand.get ());
    }
}

unsigned
scale_of (const operation &slot)
{
  const auto by_constant = [] (const operation &op, opcode code) {
    return op.code == code && op.operands[1]->code == opcode::constant;
  };
  if (!by_constant (slot, opcode::shift_right)
      || !by_constant (*slot.operands[0], opcode::bit_and))
    return 0;
  const unsigned zeros = trailing_zeros (slot.operands[0]->operands[1]->number);
  return slot.operands[1]->number == zeros ? zeros : 0;
}

bool
is_key_check (const operation &condition)
{
  return condition.code == opcode::equal
         && condition.operands[1]->code == opcode::load;
}

table
narrowest_table (std::vector<std::uint64_t> entries, unsigned bits)
{
  const auto all_ones = static_cast<std::uint64_t> (low_bits (bits));
  std::uint64_t used = 0;
  std::uint64_t used_besides_sign = 0;
  for (const std::uint64_t e : entries)
    {
      used |= e;
      used_besides_sign |= std::min (e, all_ones - e);
    }
  const unsigned needed
      = std::min (bit_width (used), bit_width (used_besides_sign) + 1);
  unsigned entry_bits = 8;
  while (entry_bits < needed)
    entry_bits *= 2;
  return { column::kind::integer, entry_bits, bit_width (used) > entry_bits,
           std::move (entries) };
}

} // namespace switchlower
