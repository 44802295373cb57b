// The planner for chains of string comparisons, and its proof.

#include "core/strings/planner.h"
#include "core/strings/prove.h"
#include "core/strings/prove_lookup.h"

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <limits>
#include <random>

using namespace switchlower::strings;
using namespace std::string_literals;

namespace
{

constexpr machine x86_64{ 64, 4, true };
constexpr machine x86_64_for_size{ 64, 4, false };
constexpr machine sparc{ 32, 1 };
constexpr std::size_t miss = 0;

// The chain that tests each of LITERALS in turn, by strncmp or by memcmp.
// Literal I leaves by exit I + 1.
length_class
tests_of (const std::vector<std::string> &literals, bool by_memcmp = false)
{
  length_class lengths;
  reach seen;
  for (const std::string &bytes : literals)
    {
      std::size_t &size = by_memcmp ? seen.readable : seen.scannable;
      size = std::max (size, bytes.size ());
      lengths.patterns.push_back (
          { bytes, lengths.patterns.size () + 1, seen });
    }
  lengths.patterns.push_back ({ "", miss, seen });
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
exit_for (const plan &steps, std::string_view subject, std::uint64_t length = 0)
{
  return std::get<leave> (steps.nodes[route (steps, length, subject).back ()])
      .exit;
}

template <typename Node>
Node &
last_of_kind (plan &steps)
{
  const auto found = std::find_if (
      steps.nodes.rbegin (), steps.nodes.rend (),
      [] (const node &step) { return std::holds_alternative<Node> (step); });
  BOOST_REQUIRE (found != steps.nodes.rend ());
  return std::get<Node> (*found);
}

plan
proved_plan (const chain &tests, const machine &target = x86_64)
{
  plan steps = make_plan (tests, target);
  BOOST_TEST_REQUIRE (find_flaw (tests, steps).value_or ("") == "");
  return steps;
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

// Whether STEPS and TESTS agree on every string of five bytes over ALPHABET.
bool
agree_by_brute_force (const chain &tests, const plan &steps)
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
            != exit_for (steps, subject, lengths.low))
          return false;
    }
  return true;
}

} // namespace

BOOST_AUTO_TEST_SUITE (strings)

BOOST_AUTO_TEST_CASE (first_bytes_spare_the_length)
{
  BOOST_TEST (summary (proved_plan ({ tests_of (trees) }))
              == "a lookup by 1 leading byte");
}

BOOST_AUTO_TEST_CASE (a_shared_prefix_is_measured_past)
{
  plan steps = proved_plan ({ tests_of (sections) }, sparc);
  BOOST_TEST (summary (steps) == "a lookup by length and 1 byte");
  BOOST_TEST (last_of_kind<lookup> (steps).longest == 12U);
}

BOOST_AUTO_TEST_CASE (the_first_match_wins)
{
  const plan steps = proved_plan ({ tests_of (
      { "one\0"s, "abc\0"s, "ab", "abd\0"s, "one\0"s, "\0"s, "\xff\0"s }) });
  BOOST_TEST (exit_for (steps, "one\0"s) == 1U);
  BOOST_TEST (exit_for (steps, "abc\0"s) == 2U);
  BOOST_TEST (exit_for (steps, "abcd\0"s) == 3U);
  BOOST_TEST (exit_for (steps, "abd\0"s) == 3U);
  BOOST_TEST (exit_for (steps, "\0"s) == 6U);
  BOOST_TEST (exit_for (steps, "\xff\0"s) == 7U);
  BOOST_TEST (exit_for (steps, "on\0"s) == miss);
}

BOOST_AUTO_TEST_CASE (an_early_prefix_is_tested_before_the_lookup)
{
  std::vector<std::string> literals = sections;
  literals.insert (literals.begin (), "-W");
  plan early = proved_plan ({ tests_of (literals) });
  BOOST_TEST (std::holds_alternative<comparison> (early.nodes[early.root]));

  std::rotate (literals.begin (), literals.begin () + 1, literals.end ());
  plan late = proved_plan ({ tests_of (literals) });
  BOOST_TEST (std::holds_alternative<lookup> (late.nodes[late.root]));
}

BOOST_AUTO_TEST_CASE (a_hot_literal_goes_first)
{
  chain tests{ tests_of (trees) };
  tests[0].patterns[2].hot = true;
  const plan steps = proved_plan (tests);
  BOOST_TEST (std::get<comparison> (steps.nodes[steps.root]).text == trees[2]);
}

BOOST_AUTO_TEST_CASE (strncmp_behind_a_length_allows_an_early_end)
{
  const std::vector<std::string> words = { "if", "do", "for", "else" };
  plan by_memcmp = proved_plan (counted_chain (words));
  BOOST_TEST ((last_of_kind<lookup> (by_memcmp).end == extent::counted));
  plan by_strncmp = proved_plan (counted_chain (words, false));
  BOOST_TEST ((last_of_kind<lookup> (by_strncmp).end == extent::counted_text));
  BOOST_TEST (find_flaw (counted_chain (words, false), by_memcmp).has_value ());
}

BOOST_AUTO_TEST_CASE (thousands_of_literals_have_a_key)
{
  std::vector<std::string> literals;
  for (unsigned i = 0; i < 3000; ++i)
    literals.push_back ("name_" + std::to_string (i * 7919) + '\0');
  for (const machine &target : { x86_64, x86_64_for_size, sparc })
    {
      plan steps = proved_plan ({ tests_of (literals) }, target);
      BOOST_TEST (last_of_kind<lookup> (steps).entries.size () == 3000U);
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
          tests, proved_plan (tests, seed % 2 == 0 ? x86_64 : sparc)));
    }
}

BOOST_AUTO_TEST_CASE (the_proof_rejects_damaged_lookups)
{
  const chain tests{ tests_of (sections) };
  const std::vector<void (*) (lookup &)> damages = {
    [] (lookup &table) { table.entries[0].next = table.entries[1].next; },
    [] (lookup &table) { table.entries.pop_back (); },
    [] (lookup &table) { table.entries[0].key ^= 1; },
    [] (lookup &table) { table.entries[0].offset += 1; },
    [] (lookup &table) { table.pool[1] = 'D'; },
    [] (lookup &table) {
      std::get<key_recipe> (table.recipe).windows[0].distance += 1;
    },
    [] (lookup &table) { table.longest += 1; },
    [] (lookup &table) { table.shortest += 1; },
    [] (lookup &table) { table.end = extent::fixed; },
    [] (lookup &table) { table.otherwise = table.entries[0].next; },
  };
  for (std::size_t i = 0; i < damages.size (); ++i)
    {
      plan steps = proved_plan (tests, x86_64_for_size);
      damages[i](last_of_kind<lookup> (steps));
      BOOST_TEST (find_flaw (tests, steps).has_value (), "damage " << i);
    }
}

BOOST_AUTO_TEST_CASE (words_cover_every_size)
{
  for (std::size_t longest = 1; longest <= 40; ++longest)
    for (std::size_t shortest = 1; shortest <= longest; ++shortest)
      for (const extent end : { extent::measured, extent::counted })
        BOOST_TEST_CONTEXT (shortest << ".." << longest << ", terminated "
                                     << is_terminated (end))
        {
          const std::string small (shortest, 'a');
          const std::string large (longest, 'b');
          const auto recipe
              = choose_words ({ small, large }, is_terminated (end));
          BOOST_REQUIRE (recipe.has_value ());
          lookup table{ end, shortest, longest, *recipe, {}, {}, 0 };
          BOOST_TEST (find_flaw (table).value_or ("") == "");

          // The first piece is the only one to read some byte of some size.
          std::vector<piece> &pieces
              = std::get<word_recipe> (table.recipe).pieces;
          pieces.erase (pieces.begin ());
          if (longest > 8)
            BOOST_TEST (find_flaw (table).has_value ());
        }
}

BOOST_AUTO_TEST_CASE (the_proof_rejects_damaged_walks)
{
  const chain tests{ tests_of ({ "abc", "abd", "xyz" }) };
  const std::vector<void (*) (plan &)> damages = {
    [] (plan &steps) { last_of_kind<choice> (steps).branches[0].low -= 1; },
    [] (plan &steps) { last_of_kind<choice> (steps).branches.pop_back (); },
    [] (plan &steps) { last_of_kind<choice> (steps).position = 1; },
    [] (plan &steps) { last_of_kind<comparison> (steps).text.pop_back (); },
    [] (plan &steps) { last_of_kind<comparison> (steps).text += '\0'; },
    [] (plan &steps) { last_of_kind<comparison> (steps).reads_all = true; },
  };
  for (std::size_t i = 0; i < damages.size (); ++i)
    {
      plan steps = proved_plan (tests);
      damages[i](steps);
      BOOST_TEST (find_flaw (tests, steps).has_value (), "damage " << i);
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
        if (std::string &bytes = lengths.patterns.front ().bytes;
            !bytes.empty ())
          bytes[random () % bytes.size ()] = 'a';
      const plan steps = make_plan (changed, x86_64);
      if (find_flaw (tests, steps))
        ++rejected;
      else
        BOOST_TEST (agree_by_brute_force (tests, steps), "seed " << seed);
    }
  BOOST_TEST (rejected > 100U);
}

BOOST_AUTO_TEST_SUITE_END ()
