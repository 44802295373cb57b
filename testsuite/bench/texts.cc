// Strings texts together from pieces that are drawn by their shares.

#include "texts.h"

#include "shapes.h"

namespace switchlower::bench
{
namespace
{

using pieces = std::vector<std::string>;

struct ingredient
{
  double share;
  pieces equally_likely;
};

struct recipe
{
  std::vector<ingredient> ingredients;
  size_t period = SIZE_MAX; // After so many pieces the text repeats.
};

// Short enough for a predictor to learn, like the body of a loop.
constexpr size_t loop_length = 23;

pieces
each_byte (const std::string &bytes)
{
  pieces result;
  for (const char byte : bytes)
    result.emplace_back (1, byte);
  return result;
}

pieces
byte_range (int first, int last)
{
  pieces result;
  for (int byte = first; byte <= last; ++byte)
    result.emplace_back (1, static_cast<char> (byte));
  return result;
}

pieces
each_word (const std::vector<uint32_t> &words)
{
  pieces result;
  for (const uint32_t &word : words)
    result.emplace_back (reinterpret_cast<const char *> (&word), sizeof word);
  return result;
}

std::map<std::string, recipe>
recipes ()
{
  const pieces letters = byte_range ('a', 'z');
  const pieces wide = { "\u00e9", "\u0436", "\u20ac", "\u8a9e", "\U0001f600" };
  const pieces short_opcodes = byte_range (0x40, 0x5f);
  const std::vector<ingredient> opcodes
      = { { 6, short_opcodes },
          { 4,
            { "\x06.", "\x3e.", "\x21..", "\xc3..", "\xdd...", "\x9a....",
              "\xe8....", "\x69....." } } };
  const pieces successes = each_word ({ 200, 201, 204, 206, 301, 302, 304 });
  const std::vector<ingredient> numbers = {
    { 1, split ("7 ,42 ,1999 ,-3 ,-250 ,0.5 ,3.14159 ,-12.75 ,6e23 ,1.6e-19 ",
                ",") }
  };
  const std::vector<ingredient> commands
      = { { 1, split ("ls ,-l ,install ,/usr/share/doc ,a\\ b ,'*.c' "
                      ",\"$HOME\" ,\"say \\\"so\\\"\" ,done;,\n,# a remark\n",
                      ",") } };
  const std::vector<ingredient> keys
      = { { 1, each_word ({ 0, 1, 2, 3, 4, 5, 6, 300, 7000 }) } };
  return {
    { "bytes", { { { 1, byte_range (0, 255) } } } },
    { "letters", { { { 1, letters } } } },
    { "prose",
      { { { 80, letters },
          { 18, each_byte ("    ,.\n") },
          { 2, each_byte ("\"$(*>") } } } },
    { "accented", { { { 97, letters }, { 3, { "\u00e9" } } } } },
    { "chinese", { { { 97, { "\u8a9e" } }, { 3, letters } } } },
    { "any_script", { { { 1, letters }, { 1, wide } } } },
    { "short_opcodes", { { { 1, short_opcodes } } } },
    { "opcodes", { opcodes } },
    { "opcode_loop", { opcodes, loop_length } },
    { "misses", { { { 1, successes } } } },
    { "rare_hits",
      { { { 99, successes },
          { 1, each_word ({ 400, 401, 403, 404, 410 }) } } } },
    { "numbers", { numbers } },
    { "number_loop", { numbers, loop_length } },
    { "commands", { commands } },
    { "command_loop", { commands, loop_length } },
    { "one_key", { { { 1, each_word ({ 1 }) } } } },
    { "keys", { keys } },
    { "key_loop", { keys, loop_length } },
  };
}

std::string
draw (const recipe &from, random_source random)
{
  std::vector<double> shares;
  shares.reserve (from.ingredients.size ());
  for (const ingredient &each : from.ingredients)
    shares.push_back (each.share);
  std::discrete_distribution<size_t> choose (shares.begin (), shares.end ());

  std::string text;
  for (size_t count = 0; count < from.period && text.size () < text_size;
       ++count)
    {
      const pieces &chosen
          = from.ingredients[choose (random.engine)].equally_likely;
      text += chosen[random.between (0, chosen.size () - 1)];
    }
  while (text.size () < text_size)
    text += text;
  text.resize (text_size);
  return text;
}

} // namespace

std::string
named_text (const std::string &name, unsigned seed)
{
  return draw (recipes ().at (name), { seed, name });
}

std::string
text_of_runs (unsigned mean_run, const std::string &stops, unsigned seed)
{
  return draw ({ { { 0.80 * mean_run, byte_range ('a', 'z') },
                   { 0.08 * mean_run, byte_range ('A', 'Z') },
                   { 0.12 * mean_run, each_byte ("0123456789_") },
                   { 1, each_byte (stops) } } },
               { seed, format ("runs of %d", mean_run) });
}

} // namespace switchlower::bench
