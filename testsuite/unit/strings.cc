// The planner for chains of string comparisons, and its proof.

#include "core/text/strings.h"
#include "core/strings/planner.h"
#include "core/strings/prove.h"

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <limits>
#include <random>
#include <utility>

using namespace switchlower;
using namespace switchlower::strings;
using namespace std::string_literals;

namespace
{

struct build
{
  machine cpu;
  bool for_size;
};

const build x86_64{ x86 (64), false };
const build x86_64_for_size{ x86 (64), true };
const build sparc{ leon3 (), false };

const chain_facts any_calls{ decltype (chain_facts::named)::all (),
                             decltype (chain_facts::called)::all (), true,
                             true };
const chain_facts no_calls{ {}, {}, true, true };
constexpr std::size_t miss = 0;

void
add_unless_shadowed (length_class &lengths, const pattern &match)
{
  if (std::none_of (lengths.patterns.begin (), lengths.patterns.end (),
                    [&] (const pattern &earlier) {
                      return starts_with (match.bytes, earlier.bytes);
                    }))
    lengths.patterns.push_back (match);
}

// The chain that tests each of LITERALS in turn, by strncmp or by memcmp.
// Literal I leaves by exit I + 1, unless an earlier one is a prefix of it.
length_class
tests_of (const std::vector<std::string> &literals, bool by_memcmp = false)
{
  length_class lengths;
  reach seen;
  std::size_t exit = 0;
  for (const std::string &bytes : literals)
    {
      std::size_t &size = by_memcmp ? seen.readable : seen.scannable;
      size = std::max (size, bytes.size ());
      add_unless_shadowed (lengths, { bytes, ++exit, seen });
    }
  lengths.patterns.push_back ({ "", miss, seen });
  for (pattern &match : lengths.patterns)
    match.weight = 1.0 / static_cast<double> (lengths.patterns.size ());
  return lengths;
}

// `n == size && !memcmp (...)' for each of LITERALS.
chain
counted_chain (const std::vector<std::string> &literals, bool by_memcmp = true)
{
  constexpr std::uint64_t longest = 8;
  chain tests;
  for (std::uint64_t length = 0; length <= longest; ++length)
    {
      std::vector<std::string> fitting;
      std::copy_if (literals.begin (), literals.end (),
                    std::back_inserter (fitting),
                    [&] (auto &bytes) { return bytes.size () == length; });
      tests.push_back (tests_of (fitting, by_memcmp));
      tests.back ().low = tests.back ().high = length;
      for (pattern &match : tests.back ().patterns)
        match.exit += match.exit == miss ? 0 : 100 * length;
    }
  tests.back ().high = std::numeric_limits<std::uint64_t>::max ();
  return tests;
}

std::size_t
exit_for (const matcher &code, std::string_view subject,
          std::uint64_t length = 0)
{
  return std::get<leave> (code.steps[route (code, length, subject).back ()])
      .exit;
}

template <typename Step>
Step &
last_of_kind (matcher &code)
{
  const auto found = std::find_if (
      code.steps.rbegin (), code.steps.rend (),
      [] (const step &each) { return std::holds_alternative<Step> (each); });
  BOOST_REQUIRE (found != code.steps.rend ());
  return std::get<Step> (*found);
}

chain_outcome
outcome_for (const chain &tests, const build &how, const chain_facts &facts)
{
  settings options;
  options.for_size = how.for_size;
  // With no room, a walk is taken only where there is no lookup.
  return plan_chain (tests, facts, {}, options, { how.cpu }, -100000);
}

matcher
proved_plan (const chain &tests, const build &how = x86_64,
             const chain_facts &facts = any_calls)
{
  matcher code = outcome_for (tests, how, facts).chosen;
  BOOST_TEST_REQUIRE (find_flaw (tests, code).value_or ("") == "");
  return code;
}

const std::vector<std::string> trees
    = { "ash\0"s, "birch\0"s, "cedar\0"s, "elm\0"s };
const std::vector<std::string> sections
    = { ".debug_info\0"s, ".debug_line\0"s, ".debug_loc\0"s, ".debug_str\0"s };

const std::string alphabet = "ab\xff\0"s;

chain
random_chain (std::mt19937 &random)
{
  const unsigned kind = random () % 6;
  const bool by_memcmp = kind % 2 == 0;
  std::vector<std::string> literals (1 + random () % 14);
  for (std::string &bytes : literals)
    {
      bytes.resize (kind == 2 ? 3 : 1 + random () % 4);
      for (char &byte : bytes)
        byte = alphabet[random () % (by_memcmp ? 4 : 3)];
      if (kind == 1 || (kind < 4 && kind != 2 && random () % 4 != 0))
        bytes += '\0';
    }
  chain tests = kind >= 4 ? counted_chain (literals, by_memcmp)
                          : chain{ tests_of (literals, by_memcmp) };
  std::vector<pattern> &some = tests[random () % tests.size ()].patterns;
  some[random () % some.size ()].hot = some.size () > 1 && random () % 4 == 0;
  return tests;
}

// Whether CODE and TESTS agree on every string of five bytes over ALPHABET.
bool
agree_by_brute_force (const chain &tests, const matcher &code)
{
  for (unsigned digits = 0; digits < 1024; ++digits)
    {
      std::string subject;
      for (unsigned place = 0; place < 5; ++place)
        subject += alphabet[digits >> 2 * place & 3];
      for (const length_class &lengths : tests)
        if (std::find_if (lengths.patterns.begin (), lengths.patterns.end (),
                          [&] (auto &match) {
                            return starts_with (subject, match.bytes);
                          })
                ->exit
            != exit_for (code, subject, lengths.low))
          return false;
    }
  return true;
}

} // namespace

BOOST_AUTO_TEST_SUITE (strings)

BOOST_AUTO_TEST_CASE (first_bytes_spare_the_length_of_long_literals)
{
  std::vector<std::string> literals = trees;
  BOOST_TEST (summary (proved_plan ({ tests_of (literals) }))
              == "a lookup by 1 word");
  for (std::string &text : literals)
    text.insert (text.size () - 1, " of the woods north of the great lakes");
  BOOST_TEST (summary (proved_plan ({ tests_of (literals) }))
              == "a lookup by 1 leading byte");
}

BOOST_AUTO_TEST_CASE (a_shared_prefix_is_measured_past)
{
  matcher code = proved_plan ({ tests_of (sections) }, sparc);
  BOOST_TEST (summary (code) == "a lookup by length and 1 byte");
  BOOST_TEST (last_of_kind<lookup> (code).longest == 12U);
}

BOOST_AUTO_TEST_CASE (the_first_match_wins)
{
  const matcher code = proved_plan ({ tests_of (
      { "one\0"s, "abc\0"s, "ab", "abd\0"s, "one\0"s, "\0"s, "\xff\0"s }) });
  BOOST_TEST (exit_for (code, "one\0"s) == 1U);
  BOOST_TEST (exit_for (code, "abc\0"s) == 2U);
  BOOST_TEST (exit_for (code, "abcd\0"s) == 3U);
  BOOST_TEST (exit_for (code, "abd\0"s) == 3U);
  BOOST_TEST (exit_for (code, "\0"s) == 6U);
  BOOST_TEST (exit_for (code, "\xff\0"s) == 7U);
  BOOST_TEST (exit_for (code, "on\0"s) == miss);
}

BOOST_AUTO_TEST_CASE (an_early_prefix_is_tested_before_the_lookup)
{
  std::vector<std::string> literals = sections;
  literals.insert (literals.begin (), "-W");
  matcher early = proved_plan ({ tests_of (literals) });
  BOOST_TEST (std::holds_alternative<comparison> (early.steps[early.root]));

  std::rotate (literals.begin (), literals.begin () + 1, literals.end ());
  matcher late = proved_plan ({ tests_of (literals) });
  BOOST_TEST (std::holds_alternative<lookup> (late.steps[late.root]));
}

BOOST_AUTO_TEST_CASE (a_hot_literal_goes_first)
{
  chain tests{ tests_of (trees) };
  tests[0].patterns[2].hot = true;
  const matcher code = proved_plan (tests);
  BOOST_TEST (std::get<comparison> (code.steps[code.root]).text == trees[2]);
}

BOOST_AUTO_TEST_CASE (strncmp_behind_a_length_allows_an_early_end)
{
  const std::vector<std::string> words = { "if", "do", "for", "else" };
  matcher by_memcmp = proved_plan (counted_chain (words));
  BOOST_TEST ((last_of_kind<lookup> (by_memcmp).end == extent::counted));
  matcher by_strncmp = proved_plan (counted_chain (words, false));
  BOOST_TEST ((last_of_kind<lookup> (by_strncmp).end == extent::counted_text));
  BOOST_TEST (find_flaw (counted_chain (words, false), by_memcmp).has_value ());
}

BOOST_AUTO_TEST_CASE (thousands_of_literals_have_a_key)
{
  std::vector<std::string> literals;
  for (unsigned i = 0; i < 3000; ++i)
    literals.push_back ("name_" + std::to_string (i * 7919) + '\0');
  for (const build &how : { x86_64, x86_64_for_size, sparc })
    {
      matcher code = proved_plan ({ tests_of (literals) }, how);
      BOOST_TEST (last_of_kind<lookup> (code).entries.size () == 3000U);
    }
}

BOOST_AUTO_TEST_CASE (random_plans_equal_their_chains)
{
  for (unsigned seed = 0; seed < 300; ++seed)
    BOOST_TEST_CONTEXT ("seed " << seed)
    {
      std::mt19937 random (seed);
      const chain tests = random_chain (random);
      BOOST_TEST (agree_by_brute_force (
          tests, proved_plan (tests, seed % 2 == 0 ? x86_64 : sparc,
                              seed % 3 == 0 ? no_calls : any_calls)));
    }
}

BOOST_AUTO_TEST_CASE (only_the_chains_own_functions_are_called)
{
  const chain tests{
    tests_of ({ "a-long-prefix", "b-long-prefix" }),
  };
  for (const step &each : proved_plan (tests, sparc, no_calls).steps)
    if (const auto *test = std::get_if<comparison> (&each))
      BOOST_TEST ((test->by == comparer::in_line));
  matcher code = proved_plan ({ tests_of (sections) }, sparc, no_calls);
  BOOST_TEST ((last_of_kind<lookup> (code).by == comparer::in_line));
}

BOOST_AUTO_TEST_CASE (the_cost_model_decides_whether_a_chain_stays)
{
  std::vector<std::string> literals;
  for (unsigned i = 0; i < 40; ++i)
    literals.push_back ("name_" + std::to_string (i * 7919) + '\0');
  const chain few{ tests_of ({ literals.begin (), literals.begin () + 2 }) };
  for (const build &how : { x86_64, x86_64_for_size, sparc })
    {
      BOOST_TEST (
          outcome_for ({ tests_of (literals) }, how, any_calls).is_better);
      BOOST_TEST (!outcome_for (few, { how.cpu, true }, any_calls).is_better);
    }
}

BOOST_AUTO_TEST_CASE (the_proof_rejects_damaged_lookups)
{
  const chain tests{ tests_of (sections) };
  using damage = void (*) (lookup &);
  const std::vector<damage> damages = {
    [] (lookup &table) { table.entries[0].next = table.entries[1].next; },
    [] (lookup &table) { table.entries.pop_back (); },
    [] (lookup &table) { table.entries[0].slot ^= 1; },
    [] (lookup &table) { table.sizes.entries[table.entries[0].slot] += 1; },
    [] (lookup &table) {
      (table.words.empty () ? table.offsets : table.stored_words[0])
          .entries[table.entries[0].slot]
          += 1;
    },
    [] (lookup &table) { table.slot = binary (opcode::add, table.slot, 1); },
    [] (lookup &table) {
      table.slot = binary (
          opcode::bit_or, table.slot,
          binary (opcode::bit_and,
                  resize (fetch (table.size, 1), table.slot->bits), 0));
    },
    [] (lookup &table) { table.longest += 1; },
    [] (lookup &table) { table.shortest += 1; },
    [] (lookup &table) { table.end = extent::fixed; },
    [] (lookup &table) { table.otherwise = table.entries[0].next; },
  };
  for (const build &how : { x86_64, sparc })
    for (std::size_t i = 0; i < damages.size (); ++i)
      {
        matcher code = proved_plan (tests, how);
        damages[i](last_of_kind<lookup> (code));
        BOOST_TEST (find_flaw (tests, code).has_value (), "damage " << i);
      }
}

// Runs of one byte have the same words at many sizes.
BOOST_AUTO_TEST_CASE (a_multiplier_for_each_size_tells_the_size)
{
  const cost_model model ({ x86 (64) }, loop_facts{}, 20, {});
  std::vector<entry> literals;
  for (std::size_t size = 9; size <= 16; ++size)
    for (const char byte : "\0abcdefghijklmnopqrstuvwxyz"s)
      literals.push_back ({ std::string (size, byte) });
  const auto table
      = make_lookup (literals, extent::counted, no_calls, model, false);
  BOOST_REQUIRE (table && table->hash_implies_size);
  BOOST_TEST (find_flaw (*table).value_or ("") == "");
}

BOOST_AUTO_TEST_CASE (the_proof_rejects_a_hash_that_ignores_the_size)
{
  const cost_model model ({ x86 (64) }, loop_facts{}, 2, {});
  lookup table = make_lookup ({ { "aaaaaaaaa" }, { "bbbbbbbbbbb" } },
                              extent::counted, no_calls, model, false)
                     .value ();
  const auto &[first, second] = std::tie (table.entries[0], table.entries[1]);
  table.slot
      = select (binary (opcode::equal, table.words[0], 0x6161616161616161),
                constant (first.slot, 64), constant (second.slot, 64));
  table.hash_implies_size = false;
  BOOST_TEST (find_flaw (table).value_or ("") == "");
  table.hash_implies_size = true;
  BOOST_TEST (find_flaw (table).value_or ("")
              == "a literal is found at another size");
}

BOOST_AUTO_TEST_CASE (words_cover_every_size)
{
  const cost_model model ({ x86 (64) }, loop_facts{}, 2, {});
  unsigned by_words = 0;
  for (std::size_t longest = 2; longest <= 70; ++longest)
    for (std::size_t shortest = 1; shortest <= longest; ++shortest)
      for (const extent end :
           { extent::terminated, extent::counted, extent::counted_text })
        BOOST_TEST_CONTEXT (shortest << ".." << longest << ", extent "
                                     << static_cast<int> (end))
        {
          // They differ only at their ends, so leading bytes will not do.
          std::string small (shortest, 'a');
          std::string large (longest, 'a');
          large[longest - 2] = 'b';
          if (end == extent::terminated)
            small.back () = large.back () = '\0';
          auto table = make_lookup ({ { small }, { large } }, end, no_calls,
                                    model, false);
          BOOST_REQUIRE (table.has_value ());
          BOOST_TEST (find_flaw (*table).value_or ("") == "");
          if (table->words.size () < 2 || longest < 16)
            continue;
          ++by_words;
          table->words[0] = table->words[1];
          table->stored_words[0] = table->stored_words[1];
          BOOST_TEST (find_flaw (*table).has_value ());
        }
  BOOST_TEST (by_words > 100U);
}

BOOST_AUTO_TEST_CASE (the_proof_rejects_damaged_walks)
{
  const chain tests{ tests_of ({ "abc", "abd", "xyz" }) };
  const std::vector<void (*) (matcher &)> damages = {
    [] (matcher &code) { last_of_kind<choice> (code).branches[0].low -= 1; },
    [] (matcher &code) { last_of_kind<choice> (code).branches.pop_back (); },
    [] (matcher &code) { last_of_kind<choice> (code).position = 1; },
    [] (matcher &code) { last_of_kind<comparison> (code).text.pop_back (); },
    [] (matcher &code) { last_of_kind<comparison> (code).text += '\0'; },
    [] (matcher &code) {
      last_of_kind<comparison> (code).by = comparer::by_memcmp;
    },
  };
  for (std::size_t i = 0; i < damages.size (); ++i)
    {
      matcher code = proved_plan (tests);
      damages[i](code);
      BOOST_TEST (find_flaw (tests, code).has_value (), "damage " << i);
    }
}

// A plan for a chain with one literal changed is right only by brute force too.
BOOST_AUTO_TEST_CASE (the_proof_accepts_no_plan_that_differs)
{
  unsigned rejected = 0;
  for (unsigned seed = 0; seed < 300; ++seed)
    {
      std::mt19937 random (seed);
      const chain tests = random_chain (random);
      chain changed = tests;
      for (length_class &lengths : changed)
        {
          std::vector<pattern> all = std::exchange (lengths.patterns, {});
          if (std::string &bytes = all.front ().bytes; !bytes.empty ())
            bytes[random () % bytes.size ()] = 'a';
          for (const pattern &match : all)
            add_unless_shadowed (lengths, match);
        }
      const matcher code = outcome_for (changed, x86_64, any_calls).chosen;
      if (find_flaw (tests, code))
        ++rejected;
      else
        BOOST_TEST (agree_by_brute_force (tests, code), "seed " << seed);
    }
  BOOST_TEST (rejected > 100U);
}

BOOST_AUTO_TEST_SUITE_END ()
