// Writes kernels as C.

#include "kernel.h"

#include <boost/algorithm/string/erase.hpp>

namespace switchlower::bench
{
namespace
{

// The constants fit every target's immediates, so that no peer pays for
// making them.
std::string
arm_body (const std::string &arms, const std::string &label,
          random_source &random)
{
  const auto constant
      = [&] { return static_cast<unsigned> (random.between (1, 4095)); };
  const unsigned first = constant ();
  if (arms == "code")
    return format (R"(s += %d; __asm__ volatile ("/* %s */" : "+r" (s));)",
                   first, label);
  if (arms == "const")
    return format ("r = %d;", first);
  if (arms == "callee")
    return format ("{ unsigned on_%1% (unsigned); s = on_%1% (s); }",
                   boost::erase_all_copy (label, " "));
  return format ("s = s * %d + %d;", first | 1, constant ());
}

// Statements that update the checksum s by the index x.
std::string
dispatch_statements (const kernel &source, unsigned seed)
{
  const shape &of = source.of;
  std::map<unsigned, std::string> labels_of_arm;
  for (const case_range &range : of.cases)
    labels_of_arm[range.arm]
        += "    case " + literal (of, range.low)
           + (range.low == range.high ? "" : " ... " + literal (of, range.high))
           + ":\n";

  // A bit-field's known range reaches the compiler as a mask.
  const std::string index = of.bits == of.bytes () * 8
                                ? "x"
                                : format ("x & %d", (1ULL << of.bits) - 1);
  random_source random (seed, of.name + " arms");
  std::string text = format ("  switch (%s)\n    {\n", index);
  for (const auto &[arm, labels] : labels_of_arm)
    text += labels + "      "
            + arm_body (source.arms, "arm " + std::to_string (arm), random)
            + " break;\n";
  text += "    default:\n      " + arm_body (source.arms, "default", random)
          + " break;\n    }\n";
  return source.arms == "const" ? "  unsigned r;\n" + text + "  s += r;\n"
                                : text;
}

const char *const step_function = R"(static __attribute__ ((noinline)) unsigned
step (index_type x, unsigned s)
{
%s  return s;
}

)";

const char *const loop_function = R"(unsigned
%s (const index_type *input, unsigned long count)
{
 unsigned s = 1;
 for (unsigned long i = 0; i < count; i++)
 {
  index_type x = input[%s];
%s }
 return s;
}
)";

} // namespace

std::string
kernel::name () const
{
  return of.name + "_" + arms + "_" + form;
}

fs::path
kernel::write (const fs::path &folder, unsigned seed) const
{
  std::string text = of.origin.empty () ? "" : "/* " + of.origin + " */\n";
  text += format ("typedef %s index_type;\n\n", index_type (of));
  std::string body = dispatch_statements (*this, seed);
  if (form == "call")
    {
      text += format (step_function, body);
      body = "  s = step (x, s);\n";
    }
  const std::string position
      = form == "dependent" ? format ("i ^ (s & %d)", input_block - 1) : "i";
  text += format (loop_function, name (), position, body);

  fs::path file = folder / (name () + ".c");
  write_file (file, text);
  return file;
}

std::string
index_type (const shape &of)
{
  return format ("__%sINT%d_TYPE__", of.is_signed ? "" : "U", of.bytes () * 8);
}

std::string
literal (const shape &of, key value)
{
  return of.is_signed ? std::to_string (static_cast<int64_t> (value))
                      : std::to_string (static_cast<uint64_t> (value)) + "u";
}

} // namespace switchlower::bench
