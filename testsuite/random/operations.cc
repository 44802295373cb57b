/* Arms that compute or have effects.  */

#include "arms.h"

namespace switchlower::random
{
namespace
{

constexpr u32 operation_kinds = 18;
constexpr u32 real_operation = 13;

code
operation (u32 kind, u32 a, u32 b)
{
  const u32 cell = a % 8;
  const u32 count = b % 32;
  const u32 divisor = a | 1;
  const auto small = static_cast<std::int8_t> (a);
  switch (kind)
    {
    case 0:
      return simple (text ("s = s * ", a, "u + ", b, "u;"),
                     [=] (machine &m) { m.s = m.s * a + b; });
    case 1:
      return simple (text ("s += ", a, "u;"), [=] (machine &m) { m.s += a; });
    case 2:
      return simple (text ("s = (s ^ ", a, "u) + (s << ", count, ");"),
                     [=] (machine &m) { m.s = (m.s ^ a) + (m.s << count); });
    case 3:
      return simple (text ("s += s / ", divisor, "u;"),
                     [=] (machine &m) { m.s += m.s / divisor; });
    case 4:
      return simple (text ("s ^= ", a, "u - (s >> ", count, ");"),
                     [=] (machine &m) { m.s ^= a - (m.s >> count); });
    case 5:
      return simple (text ("sink = ", a, "u;"),
                     [=] (machine &m) { m.sink = a; });
    case 6:
      return simple (text ("cells[", cell, "] += ", b, "u;"),
                     [=] (machine &m) { m.cells[cell] += b; });
    case 7:
      return simple (text ("s += cells[(s + ", a, "u) % 8];"),
                     [=] (machine &m) { m.s += m.cells[(m.s + a) % 8]; });
    case 8:
      return simple (text ("note (", a, "u);"),
                     [=] (machine &m) { m.note (a); });
    case 9:
      return simple (text ("s = blend (s, ", a, "u, ", b, "u);"),
                     [=] (machine &m) {
                       m.note (b);
                       m.s = m.s * 5 + a;
                     });
    case 10: /* The same arguments to different functions.  */
      return simple (text ("s = step", a % 4, " (s);"),
                     [=] (machine &m) { m.s = m.s * 3 + a % 4; });
    case 11:
      return simple (
          text ("s += (u32)((s16)s * ", int{ small }, ");"),
          [=] (machine &m) { m.s += static_cast<std::int16_t> (m.s) * small; });
    case 12:
      return simple (
          text ("s += (u32)((s + ((u64)", a, "u << 20)) * ", b, "u >> 24);"),
          [=] (machine &m) {
            m.s += static_cast<u32> ((m.s + (u64{ a } << 20)) * b >> 24);
          });
    case real_operation: /* Exact in any floating-point format.  */
      return simple (
          text ("s += (int)((int)(s & 255) * ", a % 1024, ".5);"),
          [=] (machine &m) { m.s += (m.s & 255) * (a % 1024 * 2 + 1) / 2; });
    case 14: /* Traps if it is run where it should not be.  */
      return simple (text ("if (s & 3) s += ", a, "u / (s & 3);"),
                     [=] (machine &m) {
                       if ((m.s & 3) != 0)
                         m.s += a / (m.s & 3);
                     });
    case 15:
      return simple (text ("s += s < ", a, "u ? 1 : ", b, "u;"),
                     [=] (machine &m) { m.s += m.s < a ? 1 : b; });
    case 16:
      return simple (text ("cold_note (", a, "u);"),
                     [=] (machine &m) { m.note (~a); });
    default:
      return simple (text (R"(__asm__ volatile ("" : "+r" (s) : "i" ()", count,
                           ")); s ^= ", a, "u;"),
                     [=] (machine &m) { m.s ^= a; });
    }
}

u32
operation_kind (function &f)
{
  const u32 kind = f.choose.below (operation_kinds);
  return kind == real_operation && !f.has.reals ? 0 : kind;
}

u32
operand (dice &choose, unsigned bits)
{
  return static_cast<u32> (choose.word ()) >> (32 - bits);
}

} // namespace

arm_family
unrelated_arms (function &f)
{
  return { [&f, &choose = f.choose] (u128) {
    const u32 kind = operation_kind (f);
    const u32 a = operand (choose, 16);
    return operation (kind, a, operand (choose, 8));
  } };
}

arm_family
similar_arms (function &f)
{
  std::vector<u32> kinds (f.choose.pick ({ 1, 1, 1, 2, 3 }));
  for (u32 &kind : kinds)
    kind = operation_kind (f);
  /* Narrow operands include 0 and 1, which GCC folds out of some arms.  */
  const unsigned bits = f.choose.pick ({ 2, 4, 8, 9, 16, 32 });
  const bool shares_operand = f.choose.percent (25);
  return { [=, &choose = f.choose] (u128) {
    code arm;
    for (const u32 kind : kinds)
      {
        const u32 a = operand (choose, bits);
        arm = arm
              + operation (kind, a,
                           shares_operand ? 7 : operand (choose, bits));
      }
    return arm;
  } };
}

} // namespace switchlower::random
