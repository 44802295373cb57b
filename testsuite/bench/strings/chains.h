// The chains of string comparisons that are timed, as source for a compiler and
// for gperf, and the subjects that they are given.

#ifndef SWITCHLOWER_BENCH_STRINGS_CHAINS_H
#define SWITCHLOWER_BENCH_STRINGS_CHAINS_H

#include "../options.h"

namespace switchlower::bench
{

struct string_chain
{
  // "strcmp", "prefix" (strncmp), "counted" (length and memcmp) or "string".
  std::string form;
  std::string words;
  // "const", where arms give a number, or "code", where each does its own.
  std::string arms;
  std::vector<std::string> literals;

  std::string shape () const;
  std::string name () const;
  std::string suffix () const;

  // Both define `name ()', which looks up an array of subjects.
  std::string source () const;
  std::string gperf_source () const;
};

// How a kernel hands each ELEMENT of its input to the function under test.
struct call_form
{
  std::string declarations;
  std::string parameters;
  std::string linkage;
  std::string element;
  std::string arguments;
};

call_form by_text ();

// The source of NAME, which calls BODY for each input, whether or not the
// compiler would inline it.
std::string calling_loop (const std::string &name, const call_form &form,
                          const std::string &body);

// What an arm gives: no two alike, and linear in nothing.
unsigned arm_value (size_t arm);

// COUNT words of the list WORDS in random order, or none if it is shorter.
std::vector<std::string> draw_words (const options &settings,
                                     const std::string &words, size_t count);

// For KIND "mixed", 90% hits and 10% misses in random order; for "first", the
// first literal throughout.
std::vector<std::string> draw_subjects (const string_chain &chain,
                                        const std::string &kind, size_t count,
                                        unsigned seed);

} // namespace switchlower::bench

#endif
