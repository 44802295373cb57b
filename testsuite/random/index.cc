/* Draws the variable and the expression that a switch looks at.  */

#include "index.h"

#include <algorithm>

namespace switchlower::random
{

code
index_variable::load (const std::shared_ptr<probes> &inputs) const
{
  const bool wide = type.bits > 64;
  const char *input = wide ? "(t += 2, (u128)t[-1] << 64 | t[-2])" : "*t++";
  return simple (
      text (lvalue, " = (", type.name, ")", input, ";"),
      [*this, inputs, wide] (machine &m) {
        const u128 value
            = inputs->values[inputs->used++ % inputs->values.size ()];
        m.variables[place] = value;
        /* Stray high bits show up a missing extension.  */
        const u128 written = truncates
                                 ? value | (m.inputs.wide () & ~type.mask ())
                                 : type.extend (value);
        m.tape.push_back (static_cast<u64> (written));
        if (wide)
          m.tape.push_back (static_cast<u64> (written >> 64));
      });
}

code
index_variable::assign (u128 value) const
{
  return simple (
      text (lvalue, " = ", type.literal (value), ";"),
      [place = place, value] (machine &m) { m.variables[place] = value; });
}

index_variable
random_variable (function &f, unsigned least_bits)
{
  integer_type type = standard_type (f.choose, f.has.int128);
  std::string declared;
  std::string member;
  bool is_standard = false;
  bool truncates = true;
  const u32 roll = f.choose.below (100);
  if (roll < 12)
    {
      type.bits = f.choose.between (1, type.bits);
      declared = text ("struct { ", type.name, " field : ", type.bits, "; }");
      member = ".field";
    }
  else if (roll < 13)
    {
      type = { "bool", 1, false };
      truncates = false;
    }
  else if (roll < 20)
    {
      /* In C++ such an enum has just the values that fit its bits.  */
      type = { "int", f.choose.between (2, 12), type.is_signed };
      const std::string tag = text ("e", f.names);
      declared = text ("enum ", tag, " { ", tag,
                       "_least = ", type.literal (type.value_at (0)), ", ", tag,
                       "_most = ", type.literal (type.value_at (type.mask ())),
                       " }");
      type.name = "enum " + tag;
      truncates = false;
    }
  else if (roll < 32 && f.has.bitint)
    {
      type.bits = f.choose.between (2, type.bits);
      type.name = text (type.is_signed ? "" : "unsigned ", "_BitInt (",
                        type.bits, ")");
    }
  else
    is_standard = true;
  if (type.bits < least_bits)
    return random_variable (f, least_bits);
  const char *storage = f.choose.percent (10) ? "static " : "";
  const std::size_t place
      = f.declare (storage + (declared.empty () ? type.name : declared));
  return { type, place, text ("v", place, member), is_standard, truncates };
}

code
range_use (dice &choose, const index_variable &variable, u128 typical)
{
  const integer_type &type = variable.type;
  const std::size_t place = variable.place;
  const unsigned bit = choose.below (type.bits);
  if (choose.percent (25))
    return simple (text ("s += (u32)((", type.name, ")", variable.lvalue,
                         " >> ", bit, ")",
                         type.bits - bit < 32 ? " & 1" : " & 255", ";"),
                   [=] (machine &m) {
                     m.s += static_cast<u32> (m.variables[place] >> bit)
                            & (type.bits - bit < 32 ? 1 : 255);
                   });
  const u128 bound
      = choose.pick<u128> ({ typical, typical - 1, 0, (u128{ 1 } << bit) - 1 });
  const bool equal = choose.percent (30);
  return simple (text ("if (", variable.lvalue, equal ? " == " : " <= ",
                       type.literal (bound), ") note (", bit, ");"),
                 [=] (machine &m) {
                   const u128 rank = type.rank (m.variables[place]);
                   if (equal ? rank == type.rank (bound)
                             : rank <= type.rank (bound))
                     m.note (bit);
                 });
}

namespace
{

/* Makes the index a _BitInt of over 128 bits, with one of those bits set either
   in every label or in none.  */
void
widen (dice &choose, const index_variable &variable, index_expression &index)
{
  const u32 bits = choose.pick ({ 132, 192, 200, 256, 575 });
  const std::string cast = text (
      "(", variable.type.is_signed ? "" : "unsigned ", "_BitInt (", bits, "))");
  const u32 high = choose.between (129, bits - 3);
  const bool in_labels = choose.percent (30);
  index.source = text (cast, variable.lvalue, " + (", cast, "(*t++ ",
                       in_labels ? "==" : "!=", " 0) << ", high, ")");
  if (in_labels)
    index.label_prefix = text ("(", cast, "1 << ", high, ") + ");
  index.can_stray = true;
}

/* Bounds that lie on, just inside or just outside the outermost cases.  */
void
add_guard (dice &choose, const index_variable &variable,
           const std::vector<case_range> &cases, index_expression &index)
{
  const integer_type &type = variable.type;
  const auto near = [&] (u128 rank) {
    return (rank + choose.pick ({ 0, 0, 0, -1, 1, -5, 5 })) & type.mask ();
  };
  const bool inside = choose.percent (75);
  const u128 low = near (inside ? cases.front ().low : choose.pick (cases).low);
  const u128 high = inside ? near (cases.back ().high) : near (low);
  index.guard = text ("if (", inside ? "" : "!", "(", variable.lvalue,
                      " >= ", type.literal (type.value_at (low)), " && ",
                      variable.lvalue,
                      " <= ", type.literal (type.value_at (high)), ")) ");
  index.admits = [=] (u128 value) {
    return inside == (type.rank (value) >= low && type.rank (value) <= high);
  };
}

void
add_arithmetic (dice &choose, const index_variable &variable,
                const std::vector<case_range> &cases, index_expression &index)
{
  const integer_type &type = variable.type;
  const integer_type bits{ text ("u", type.bits), type.bits, false };
  const u128 mask = type.mask ();
  u128 any = 0;
  u128 all = mask;
  u128 greatest = 0;
  for (const case_range &range : cases)
    for (const u128 rank : { range.low, range.high })
      {
        any |= type.value_at (rank);
        all &= type.value_at (rank);
        greatest = std::max (greatest, type.value_at (rank));
      }
  const auto spell = [&] (const char *operation, u128 operand) {
    index.source = text ("(", type.name, ")((", bits.name, ")", variable.lvalue,
                         operation, bits.literal (operand), ")");
  };
  const u128 noise = choose.wide () & mask;
  const unsigned shift = choose.below (std::min (type.bits, 12U));
  switch (choose.below (7))
    {
    case 0:
    case 1:
      spell (" & ", any);
      index.apply = [=] (u128 x) { return x & any; };
      index.undo = [=] (u128 x) { return x | (noise & ~any); };
      break;
    case 2:
      spell (" | ", all);
      index.apply = [=] (u128 x) { return x | all; };
      break;
    case 3:
      {
        const u128 sum = (greatest + choose.below (3)) & mask;
        const u128 divisor = sum == 0 ? mask : sum;
        spell (" % ", divisor);
        index.apply = [=] (u128 x) { return x % divisor; };
        break;
      }
    case 4:
      spell (" + ", noise);
      index.apply = [=] (u128 x) { return (x + noise) & mask; };
      index.undo = [=] (u128 x) { return (x - noise) & mask; };
      break;
    case 5:
      spell (" >> ", shift);
      index.apply = [=] (u128 x) { return x >> shift; };
      index.undo = [=] (u128 x) { return x << shift & mask; };
      break;
    default:
      spell (" << ", shift % 4);
      index.apply = [=] (u128 x) { return x << shift % 4 & mask; };
      index.undo = [=] (u128 x) { return x >> shift % 4; };
    }
}

} // namespace

index_expression
random_expression (function &f, const index_variable &variable,
                   const std::vector<case_range> &cases)
{
  dice &choose = f.choose;
  index_expression index{ variable.lvalue };
  const u32 roll = choose.below (100);
  if (f.has.bitint && choose.percent (cases.size () < 1000 ? 3 : 40))
    widen (choose, variable, index);
  else if (roll < 12)
    add_guard (choose, variable, cases, index);
  else if (roll < 37 && variable.is_standard)
    add_arithmetic (choose, variable, cases, index);
  else if (roll < 45 && variable.is_standard && variable.type.bits <= 32)
    {
      /* GCC itself fails -fchecking on a stated probability with few arms.  */
      const bool many_arms = std::any_of (
          cases.begin (), cases.end (),
          [] (const case_range &range) { return range.arm > 6; });
      const u128 likely = variable.type.value_at (choose.pick (cases).low);
      const std::string operands
          = text (variable.lvalue, ", ", variable.type.literal (likely));
      index.source = text (
          "(", variable.type.name, ")",
          !many_arms
              ? text ("__builtin_expect (", operands, ")")
              : text ("__builtin_expect_with_probability (", operands, ", ",
                      choose.pick ({ "0.01", "0.5", "0.99" }), ")"));
    }
  else if (roll < 50 && variable.type.bits < 64)
    index.source = "(s64)" + variable.lvalue;
  return index;
}

} // namespace switchlower::random
