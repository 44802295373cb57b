/* Arms that only give constants.  The model of an integer result is its value.
   That of any other is its digest: the u32 that the program later makes of it.
 */

#include "arms.h"
#include "keys.h"

#include <cstring>

namespace switchlower::random
{
namespace
{

struct constant
{
  std::string source;
  u128 model;
};

struct result_type
{
  std::string name;
  std::string digest_function; /* From subject.h.  */
  std::function<constant (u128 key)> draw;
  std::optional<integer_type> integer{};
  bool can_be_null = false; /* And then, only then, the digest is 0.  */
};

u32
digest_of (u128 value)
{
  u32 digest = 0;
  for (int shift = 0; shift < 128; shift += 32)
    digest = digest * 7 + static_cast<u32> (value >> shift);
  return digest;
}

/* Values that are linear in the key, nearly so, or of a random width.  */
result_type
integers (function &f)
{
  dice &choose = f.choose;
  const bool is_bool = choose.percent (12);
  const integer_type type = is_bool ? integer_type{ "bool", 1, false }
                                    : standard_type (choose, f.has.int128);
  const u32 linear_chance = choose.pick ({ 0, 0, 0, 0, 90, 100 });
  const u128 slope
      = choose.pick<u128> ({ 0, 1, ~u128{ 0 }, 3, 1000, choose.wide () });
  const u128 offset = choose.pick<u128> (
      { 0, 0, 0, ~u128{ 3 }, ~u128{ 127 }, 250, choose.wide () });
  const int width = choose.pick ({ 1, 2, 4, 7, 8, 9, 16, 17, 32, 33, 128 });
  return { type.name, type.bits > 64 ? "digest_wide" : "digest_integer",
           [=, &choose] (u128 key) {
             const u128 value
                 = type.extend (offset
                                + (choose.percent (linear_chance)
                                       ? key * slope
                                       : choose.wide () >> (128 - width)));
             return constant{ type.literal (value), value & type.mask () };
           },
           type };
}

result_type
reals (dice &choose)
{
  const std::string name = choose.pick ({ "float", "double", "long double" });
  return { name, "digest_real", [name, &choose] (u128) {
            using limits = std::numeric_limits<double>;
            double value = (choose.below (4096) - 2048.0) / 8;
            if (name != "float" && choose.percent (30))
              value /= 3;
            std::string source = text (std::hexfloat, value);
            if (choose.percent (20))
              std::tie (source, value)
                  = choose.pick<std::pair<const char *, double>> (
                      { { "0.0", 0.0 },
                        { "-0.0", -0.0 },
                        { "__builtin_inf ()", limits::infinity () },
                        { "__builtin_nan (\"\")", limits::quiet_NaN () } });
            u64 bits = 0;
            std::memcpy (&bits, &value, sizeof bits);
            return constant{ source, digest_of (bits) };
          } };
}

/* Short words over a few letters, so that some are equal or end alike.  */
constant
string_constant (dice &choose, u32 null_chance)
{
  if (choose.percent (null_chance))
    return { "0", 0 };
  std::string word (choose.percent (3) ? 300 : choose.below (6), ' ');
  for (char &letter : word)
    letter = choose.pick ({ 'a', 'b', 'c' });
  const u32 skipped = choose.percent (10) ? choose.below (word.size () + 1) : 0;
  u32 digest = 1;
  for (const char letter : word.substr (skipped))
    digest = digest * 31 + letter;
  return { text ('"', word, "\" + ", skipped), digest };
}

/* The objects of subject.h: each storage class holds four.  */
constant
object_constant (dice &choose, u32 storage)
{
  const u32 n = choose.below (4);
  switch (storage)
    {
    case 0:
      return { text ("&own", n), 10 + n };
    case 1:
      return { text ("&fixed", n), 20 + n };
    case 2:
      return { text ("&row[", n, "]"), 30 + n };
    case 3:
      return { text ("&foreign[", n, "]"), 40 + n };
    default:
      return { "0", 0 };
    }
}

result_type
random_result_type (function &f)
{
  dice &choose = f.choose;
  const bool mixed = choose.percent (40);
  const u32 storage = choose.below (4);
  switch (choose.below (20))
    {
    case 0:
    case 1:
      return f.has.reals ? reals (choose) : integers (f);
    case 2:
    case 3:
    case 4:
      return { "const char *",
               "digest_string",
               [=, &choose] (u128) {
                 return string_constant (choose, mixed ? 20 : 0);
               },
               {},
               true };
    case 5:
    case 6:
      return { "const struct object *",
               "digest_object",
               [=, &choose] (u128) {
                 return object_constant (choose,
                                         mixed ? choose.below (5) : storage);
               },
               {},
               true };
    case 7:
      return { "step_function *", "digest_step", [=, &choose] (u128) {
                const u32 n = choose.below (mixed ? 8 : 4)
                              + (mixed ? 0 : storage / 2 * 4);
                return constant{ text ("step", n), n };
              } };
    case 8:
      if (!f.has.reals)
        return integers (f);
      return { mixed ? "pair" : "_Complex float",
               mixed ? "DIGEST_PAIR" : "DIGEST_COMPLEX", [=, &choose] (u128) {
                 const u32 a = choose.below (100);
                 const u32 b = choose.below (100);
                 return constant{ mixed ? text ("(pair){ ", a, ", ", b, " }")
                                        : text (a, ".0f + ", b, ".0fi"),
                                  a * 100 + b };
               } };
    default:
      return integers (f);
    }
}

code
assign (std::size_t place, const constant &value)
{
  return simple (text ("v", place, " = ", value.source, ";"),
                 [place, model = value.model] (machine &m) {
                   m.variables[place] = model;
                 });
}

code
add_digest (std::size_t place, const result_type &type)
{
  return simple (
      text ("s = s * 31 + ", type.digest_function, " (v", place, ");"),
      [place, integer = type.integer] (machine &m) {
        u128 model = m.variables[place];
        if (integer)
          {
            const u128 value = integer->extend (model);
            model = digest_of (integer->bits > 64 ? value
                                                  : static_cast<u64> (value));
          }
        m.s = m.s * 31 + static_cast<u32> (model);
      });
}

code
null_test (std::size_t place)
{
  return simple (text ("if (!v", place, ") note (1);"), [place] (machine &m) {
    if (m.variables[place] == 0)
      m.note (1);
  });
}

} // namespace

arm_family
constant_arms (function &f)
{
  arm_family family;
  std::vector<std::pair<std::size_t, result_type>> results;
  for (int n = f.choose.pick ({ 1, 1, 1, 1, 2, 3 }); n > 0; n--)
    {
      const result_type type = random_result_type (f);
      const std::size_t place = f.declare (type.name);
      results.emplace_back (place, type);
      family.before = family.before + assign (place, type.draw (0));
      /* Then the value from before the switch is not a constant.  */
      if (type.name == "u32" && f.choose.percent (50))
        family.before
            = family.before
              + simple (text ("v", place, " = s;"),
                        [place] (machine &m) { m.variables[place] = m.s; });
      if (type.integer)
        {
          family.result = { *type.integer, place, text ("v", place),
                            type.integer->bits > 1, false };
          family.typical_result = type.draw (f.choose.below (8)).model;
          if (f.choose.percent (35))
            family.after
                = family.after
                  + range_use (f.choose, *family.result, family.typical_result);
        }
      if (type.can_be_null && f.choose.percent (35))
        family.after = family.after + null_test (place);
      family.after = family.after + add_digest (place, type);
    }
  const u32 skip_chance = f.choose.pick ({ 0, 0, 0, 15 });
  family.arm = [=, &choose = f.choose] (u128 key) {
    code arm;
    for (const auto &[place, type] : results)
      if (!choose.percent (skip_chance))
        arm = arm + assign (place, type.draw (key));
    return arm;
  };
  return family;
}

} // namespace switchlower::random
