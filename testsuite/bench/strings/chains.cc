// Writes the string benchmark's kernels and draws their inputs.

#include "chains.h"

#include "../shapes.h"

#include <algorithm>
#include <iterator>
#include <sstream>

namespace switchlower::bench
{
namespace
{

size_t
below (random_source &random, size_t limit)
{
  return static_cast<size_t> (random.between (0, limit - 1));
}

std::string
arm_body (const string_chain &chain, size_t arm)
{
  return format (
      "{ %sreturn %d; }",
      chain.arms == "code" ? format ("__asm__ volatile (\"# %d\"); ", arm) : "",
      arm_value (arm));
}

std::string
condition (const std::string &form, const std::string &literal)
{
  if (form == "string")
    return format ("s == \"%s\"", literal);
  if (form == "counted")
    return format ("n == %2% && !memcmp (s, \"%1%\", %2%)", literal,
                   literal.size ());
  if (form == "prefix")
    return format ("!strncmp (s, \"%s\", %d)", literal, literal.size ());
  return format ("!strcmp (s, \"%s\")", literal);
}

std::string
kernel (const string_chain &chain, const std::string &body)
{
  const call_form by_string{ "#include <string>", "const std::string &s",
                             "extern \"C\" ", "std::string", "in[i]" };
  return calling_loop (chain.name (),
                       chain.form == "string" ? by_string : by_text (), body);
}

std::string
near_miss (std::string word, random_source &random)
{
  const auto letter
      = [&] { return static_cast<char> ('a' + below (random, 26)); };
  switch (below (random, 5))
    {
    case 0:
      return word + letter ();
    case 1:
      return word.substr (0, below (random, word.size ()));
    case 2:
      word[below (random, word.size ())] ^= 0x20;
      return word;
    case 3:
      return "";
    default:
      word.resize (1 + below (random, 16));
      std::generate (word.begin (), word.end (), letter);
      return word;
    }
}

} // namespace

call_form
by_text ()
{
  return { "#include <string.h>\nstruct text { const char *s; size_t n; };",
           "const char *s, size_t n", "", "struct text", "in[i].s, in[i].n" };
}

std::string
calling_loop (const std::string &name, const call_form &form,
              const std::string &body)
{
  return format (R"(%s
static __attribute__ ((noinline)) unsigned
look_up (%s)
{
%s  return 0;
}

%sunsigned
%s (const %s *in, unsigned long count)
{
  unsigned sum = 0;
  for (unsigned long i = 0; i < count; i++)
    sum = sum * 3 + look_up (%s);
  return sum;
}
)",
                 form.declarations, form.parameters, body, form.linkage, name,
                 form.element, form.arguments);
}

unsigned
arm_value (size_t arm)
{
  return (arm + 2) * (arm + 2) * (arm + 2) % 1019;
}

std::string
string_chain::shape () const
{
  return format ("%s_%s_%d", form, words, literals.size ());
}

std::string
string_chain::name () const
{
  return shape () + "_" + arms;
}

std::string
string_chain::suffix () const
{
  return form == "string" ? ".cc" : ".c";
}

std::string
string_chain::source () const
{
  std::string body;
  for (size_t arm = 0; arm < literals.size (); ++arm)
    body += format ("  if (%s) %s\n", condition (form, literals[arm]),
                    arm_body (*this, arm));
  return kernel (*this, body);
}

// gperf's table holds the result itself if it can, and else the arm's number.
std::string
string_chain::gperf_source () const
{
  std::string rows;
  std::string cases;
  for (size_t arm = 0; arm < literals.size (); ++arm)
    {
      rows += format ("%s, %d\n", literals[arm],
                      arms == "const" ? arm_value (arm) : arm);
      cases += format ("    case %d: %s\n", arm, arm_body (*this, arm));
    }
  const std::string body = format (
      "  const struct word *found = in_word_set (s, %s);\n  if (found)\n%s",
      form == "counted" ? "n" : "strlen (s)",
      arms == "const" ? "    return found->value;\n"
                      : "    switch (found->value) {\n" + cases + "    }\n");
  return "%{\n#include <string.h>\n"
         "static const struct word *in_word_set (const char *, size_t);\n%}\n"
         "%struct-type\n%readonly-tables\n"
         "struct word { const char *name; unsigned value; };\n%%\n"
         + rows + "%%\n" + kernel (*this, body);
}

std::vector<std::string>
draw_words (const options &settings, const std::string &words, size_t count)
{
  std::istringstream list (
      read_file (settings.source_tree / "testsuite/bench/strings/words"
                 / (words + ".txt")));
  std::vector<std::string> all (std::istream_iterator<std::string>{ list }, {});
  if (all.size () < count)
    return {};
  random_source random (settings.seed, format ("%s %d", words, count));
  std::shuffle (all.begin (), all.end (), random.engine);
  all.resize (count);
  return all;
}

std::vector<std::string>
draw_subjects (const string_chain &chain, const std::string &kind, size_t count,
               unsigned seed)
{
  std::vector<std::string> subjects (count, chain.literals.front ());
  random_source random (seed, chain.shape ());
  if (kind == "mixed")
    for (std::string &subject : subjects)
      {
        subject = chain.literals[below (random, chain.literals.size ())];
        if (below (random, 10) == 0)
          subject = near_miss (subject, random);
      }
  return subjects;
}

} // namespace switchlower::bench
