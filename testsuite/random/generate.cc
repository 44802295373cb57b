/* Writes a program of random switches, and beside it the calls to make and the
   outcome that each must have.  driver.c makes the calls.

     generate [OPTION...] SEED SWITCHES FILE OTHER_FILE

   The two files are the program's units.  --int128, --bitint, --exceptions,
   --transactions and --no-reals say what the compiler accepts.  --large gives
   the first switch 1,000 labels or more.
   --only=N keeps just function N, which is the quick way to reduce a failure.
 */

#include "statements.h"

#include <algorithm>
#include <fstream>
#include <getopt.h>
#include <iostream>
#include <optional>

namespace switchlower::random
{
namespace
{

struct request
{
  dialect has;
  std::optional<u64> only;
  u64 seed = 0;
  u64 switches = 0;
  bool large = false;
  std::array<std::string, 2> paths;
};

request
parse (int count, char **arguments)
{
  const std::array<option, 8> options{
    { { "int128", no_argument, nullptr, 'i' },
      { "bitint", no_argument, nullptr, 'b' },
      { "exceptions", no_argument, nullptr, 'e' },
      { "transactions", no_argument, nullptr, 't' },
      { "no-reals", no_argument, nullptr, 'r' },
      { "large", no_argument, nullptr, 'l' },
      { "only", required_argument, nullptr, 'o' },
      {} }
  };
  request wanted;
  for (int letter = 0;
       (letter = getopt_long (count, arguments, "", options.data (), nullptr))
       != -1;)
    if (letter == 'i')
      wanted.has.int128 = true;
    else if (letter == 'b')
      wanted.has.bitint = true;
    else if (letter == 'e')
      wanted.has.exceptions = true;
    else if (letter == 't')
      wanted.has.transactions = true;
    else if (letter == 'r')
      wanted.has.reals = false;
    else if (letter == 'l')
      wanted.large = true;
    else if (letter == 'o')
      wanted.only = std::stoull (optarg);
    else
      throw std::invalid_argument ("unknown option");
  if (count - optind != 4)
    throw std::invalid_argument ("expected SEED SWITCHES FILE OTHER_FILE");
  wanted.seed = std::stoull (arguments[optind]);
  wanted.switches = std::stoull (arguments[optind + 1]);
  wanted.paths = { arguments[optind + 2], arguments[optind + 3] };
  return wanted;
}

/* The target may be big-endian, so the order of the bytes is fixed here.  */
void
write_word (std::ostream &calls, u64 word)
{
  std::array<char, 8> bytes{};
  for (std::size_t i = 0; i < bytes.size (); i++)
    bytes[i] = static_cast<char> (word >> 8 * i);
  calls.write (bytes.data (), bytes.size ());
}

/* Calls the model until each switch has seen all its inputs.  One that is hard
   to reach gets as many calls as would have been enough twice over.  */
void
write_calls (std::ostream &calls, function &f, const code &body, u64 position)
{
  std::size_t most = 0;
  for (const auto &inputs : f.all_probes)
    most = std::max (most, inputs->values.size ());
  const auto has_more = [] (const auto &inputs) {
    return inputs->used < inputs->values.size ();
  };
  for (std::size_t words = 0, call = 0;
       call < 2 * most && words < 100 * most
       && std::any_of (f.all_probes.begin (), f.all_probes.end (), has_more);
       call++)
    {
      machine m{ f.choose, std::vector<u128> (f.names) };
      const u32 start = m.s = static_cast<u32> (f.choose.word ());
      body.run (m);
      u32 effects = m.trace * 3 + m.sink;
      for (const u32 cell : m.cells)
        effects = effects * 5 + cell;
      write_word (calls, m.tape.size () + 1);
      write_word (calls, position << 32 | start);
      write_word (calls, u64{ m.s } << 32 | effects);
      for (const u64 word : m.tape)
        write_word (calls, word);
      words += m.tape.size ();
    }
}

std::ofstream
create (const std::string &path)
{
  std::ofstream file;
  file.exceptions (std::ios::failbit | std::ios::badbit);
  file.open (path, std::ios::binary);
  return file;
}

std::string
heading (const char *name, u64 number)
{
  return text ("u32 ", name, number, " (const u64 *t, u32 s)");
}

/* Defines function NUMBER in one of the units, or in both as a header would.
   The first unit can call it either way.  */
void
define (std::array<std::ofstream, 2> &units, function &f, const code &body,
        u64 number)
{
  const std::string block
      = text ("\n{\n", f.declarations, body.source, "\n  return s;\n}\n\n");
  units[0] << heading ("f", number) << ";\n";
  if (f.choose.percent (88))
    {
      units[f.choose.percent (25) ? 1 : 0] << heading ("f", number) << block;
      return;
    }
  const char *linkage = f.choose.pick ({ "INLINE ", "ONE_COPY " });
  const std::string call = text ("shared", number, " (t, s)");
  for (std::ofstream &unit : units)
    unit << linkage << heading ("shared", number) << block;
  units[1] << heading ("other", number) << " { return " << call << "; }\n";
  units[0] << heading ("other", number) << ";\n"
           << heading ("f", number) << " { return s & 1 ? other" << number
           << " (t, s) : " << call << "; }\n";
}

void
generate (const request &wanted)
{
  std::array units{ create (wanted.paths[0]), create (wanted.paths[1]) };
  const std::string calls_path = wanted.paths[0] + ".calls";
  std::ofstream calls = create (calls_path);
  for (std::ofstream &unit : units)
    unit << "#include \"subject.h\"\n";
  dice seeds (wanted.seed);
  std::string table;
  u64 switches = 0;
  for (u64 number = 0, position = 0; switches < wanted.switches; number++)
    {
      function f{ dice (seeds.word ()), wanted.has,
                  wanted.large && number == 0 };
      const code body = random_body (f);
      switches += f.switches;
      if (wanted.only.value_or (number) != number)
        continue;
      define (units, f, body, number);
      table += text ("  { \"f", number, "\", f", number, " },\n");
      write_calls (calls, f, body, position++);
    }
  write_word (calls, 0);
  units[0] << "\nconst struct subject subjects[] = {\n"
           << table << "};\nINCLUDE_CALLS (\"" << calls_path << "\");\n";
  for (std::ofstream &unit : units)
    unit.close ();
  calls.close ();
  std::cout << switches << '\n';
}

} // namespace
} // namespace switchlower::random

int
main (int count, char **arguments)
try
  {
    switchlower::random::generate (
        switchlower::random::parse (count, arguments));
  }
catch (const std::exception &error)
  {
    std::cerr << "generate: " << error.what () << '\n';
    return 1;
  }
