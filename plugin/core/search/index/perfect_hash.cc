#include "core/search/index/perfect_hash.h"

#include "core/cost/tuning.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <utility>

namespace switchlower
{
namespace
{

// Displacements below this fit a byte.
constexpr std::uint64_t near_slots = 256;

constexpr std::array joins{ opcode::bit_xor, opcode::add, opcode::subtract };

// The mixers of one kind, in a fixed order.
class mixer_source
{
public:
  mixer_source (mixing kind, unsigned word_bits,
                std::optional<unsigned> only_shift = {})
      : m_kind (kind), m_word_bits (word_bits), m_only_shift (only_shift)
  {
  }

  // How many there are with BITS bits.
  double
  variety (unsigned bits) const
  {
    const double shifts = m_only_shift ? 1 : m_word_bits - bits + 1;
    return m_kind == mixing::shift  ? shifts
           : m_kind == mixing::fold ? shifts * (m_word_bits - 1) * joins.size ()
                                    : tuning::most_hash_tries;
  }

  mixer
  numbered (unsigned number, unsigned bits)
  {
    const unsigned shifts = m_only_shift ? 1 : m_word_bits - bits + 1;
    const unsigned least_shift = m_only_shift.value_or (0);
    const unsigned folds = m_word_bits - 1;
    if (m_kind == mixing::shift)
      return { 0, 1, least_shift + number % shifts, bits };
    if (m_kind == mixing::fold)
      return { 1 + number % folds, 1, least_shift + number / folds % shifts,
               bits, joins[number / folds / shifts % joins.size ()] };
    const auto multiplier
        = static_cast<std::uint64_t> (random () & low_bits (m_word_bits));
    return { 0, multiplier | 1, m_word_bits - bits, bits };
  }

  mixer
  any (unsigned bits)
  {
    return numbered (m_random (), bits);
  }

private:
  std::uint64_t
  random ()
  {
    const std::uint64_t high = m_random ();
    const std::uint64_t middle = m_random ();
    return high << 42 ^ middle << 21 ^ m_random ();
  }

  mixing m_kind;
  unsigned m_word_bits;
  std::optional<unsigned> m_only_shift;
  // The standard fixes this sequence, so every build finds the same hash.
  std::minstd_rand m_random; // NOLINT(cert-msc51-cpp)
};

std::optional<hash_function>
find_direct (const std::vector<std::uint64_t> &words, const hash_form &form,
             mixer_source &source, std::size_t &steps)
{
  const unsigned bits = form.slot_bits;
  const auto count = static_cast<double> (words.size ());
  const double load = count / std::ldexp (1, static_cast<int> (bits));
  const double expected_tries = std::exp (count * load / 2 * (1 + load));
  const double tries = std::min (
      source.variety (bits),
      expected_tries > 2 * tuning::most_hash_tries
          ? tuning::fewest_hash_tries
          : std::max (tuning::fewest_hash_tries, 8 * expected_tries));
  std::vector<unsigned> taken_in (std::size_t{ 1 } << bits);
  for (unsigned trial = 1; trial <= tries; ++trial)
    {
      const mixer slot = source.numbered (trial - 1, bits);
      const auto collision
          = std::find_if (words.begin (), words.end (), [&] (std::uint64_t w) {
              return std::exchange (taken_in[slot (w)], trial) == trial;
            });
      steps += collision - words.begin ();
      if (collision == words.end ())
        return hash_function{ slot, {}, {}, form.scale };
    }
  return {};
}

// Gives each bucket, fullest first, a displacement that moves its words to
// free slots.
class displacement_search
{
public:
  displacement_search (const std::vector<std::uint64_t> &words,
                       const hash_function &start, std::size_t &steps)
      : m_found (start), m_steps (steps),
        m_starts ((std::size_t{ 1 } << start.bucket.bits) + 1),
        m_slots (words.size ()), m_taken (std::size_t{ 1 } << start.slot.bits)
  {
    for (const std::uint64_t w : words)
      ++m_starts[start.bucket (w)];
    std::partial_sum (m_starts.begin (), m_starts.end (), m_starts.begin ());
    for (const std::uint64_t w : words)
      m_slots[--m_starts[start.bucket (w)]] = start.slot (w);
    m_steps += words.size ();
  }

  std::optional<hash_function>
  run ()
  {

    std::vector<std::vector<std::uint32_t>> by_size (tuning::fullest_bucket
                                                     + 1);
    for (std::uint32_t b = 0; b + 1 < m_starts.size (); ++b)
      {
        const std::size_t size = m_starts[b + 1] - m_starts[b];
        if (size > tuning::fullest_bucket || collides_within (b))
          return {};
        by_size[size].push_back (b);
      }
    m_found.displacements.assign (m_starts.size () - 1, 0);
    for (std::size_t size = tuning::fullest_bucket; size > 0; --size)
      for (const std::uint32_t b : by_size[size])
        if (!place (b))
          return {};
    return std::move (m_found);
  }

private:
  bool
  collides_within (std::uint32_t bucket)
  {
    const auto first = m_slots.begin () + m_starts[bucket];
    const auto end = m_slots.begin () + m_starts[bucket + 1];
    std::sort (first, end);
    return std::adjacent_find (first, end) != end;
  }

  bool
  take (std::uint32_t bucket, std::uint64_t displacement)
  {
    const auto first = m_slots.begin () + m_starts[bucket];
    const auto end = m_slots.begin () + m_starts[bucket + 1];
    if (std::any_of (first, end, [&] (std::uint32_t slot) {
          return m_taken[slot ^ displacement] != 0;
        }))
      return false;
    std::for_each (first, end, [&] (std::uint32_t slot) {
      m_taken[slot ^ displacement] = 1;
    });
    m_found.displacements[bucket] = displacement;
    return true;
  }

  bool
  place (std::uint32_t bucket)
  {
    const std::uint64_t size = m_taken.size ();
    for (std::uint64_t d = 0; d < std::min (size, near_slots); ++d)
      if (take (bucket, d))
        return true;
    if (m_starts[bucket + 1] - m_starts[bucket] == 1)
      {
        while (m_taken[m_first_free] != 0)
          ++m_first_free;
        return take (bucket, m_slots[m_starts[bucket]] ^ m_first_free);
      }
    // An odd stride leaves a crowded neighbourhood at once.
    constexpr std::uint64_t stride = 0x9e3779b1;

    for (std::uint64_t i = 0;
         i < std::min<std::uint64_t> (size, tuning::far_displacements);
         ++i, ++m_steps)
      if (take (bucket, i * stride & (size - 1)))
        return true;
    return false;
  }

  hash_function m_found;
  std::size_t &m_steps;
  // Where each bucket's words start in m_slots.
  std::vector<std::uint32_t> m_starts;
  std::vector<std::uint32_t> m_slots;
  std::vector<std::uint8_t> m_taken;
  std::size_t m_first_free = 0;
};

// The entries that hold displacements among 2^SLOT_BITS slots as offsets.
unsigned
displacement_scale (unsigned slot_bits, unsigned scale)
{
  return scale == 0 ? 0 : bit_width ((slot_bits + scale - 1) / 8);
}

// Gives the mixers of FORM for the table that is read first.
mixer_source
first_mixers (const hash_form &form, unsigned word_bits)
{
  if (!form.in_place)
    return { form.kind, word_bits };
  return { form.kind, word_bits,
           form.bucket_bits == 0
               ? form.scale
               : displacement_scale (form.slot_bits, form.scale) };
}

// Above these, all WORDS are alike, and a shift would find nothing there.
unsigned
telling_bits (const std::vector<std::uint64_t> &words)
{
  const auto [least, greatest]
      = std::minmax_element (words.begin (), words.end ());
  return bit_width (*least ^ *greatest);
}

// The bits of MIX, moved to start at bit LOWEST, with others around them.
value
placed (const mixer &mix, const value &word, unsigned lowest)
{
  value v = word;
  if (mix.fold != 0)
    v = binary (mix.join, v, binary (opcode::shift_right, v, mix.fold));
  v = binary (opcode::multiply, v, mix.multiplier);
  return mix.shift >= lowest
             ? binary (opcode::shift_right, v, mix.shift - lowest)
             : binary (opcode::shift_left, v, lowest - mix.shift);
}

value
field_of (const value &v, unsigned lowest, unsigned bits)
{
  return binary (opcode::shift_right,
                 binary (opcode::bit_and, v, low_bits (bits) << lowest),
                 lowest);
}

} // namespace

value
mixer::of (const value &word, unsigned scale) const
{
  const value v = placed (*this, word, scale);
  return scale == 0 && shift + bits >= word->bits ? v
                                                  : field_of (v, scale, bits);
}

value
hash_function::of (const value &word) const
{
  if (displacements.empty ())
    return slot.of (word, scale);
  if (scale == 0)
    return binary (opcode::bit_xor, slot.of (word),
                   load (narrowest_table (displacements, word->bits),
                         bucket.of (word), word->bits));
  const unsigned entry_scale = displacement_scale (slot.bits, scale);
  table offsets{ column::kind::integer, 8U << entry_scale, false,
                 displacements };
  for (std::uint64_t &entry : offsets.entries)
    entry <<= scale;
  // The mask comes last, since GCC cannot see that the entries are multiples.
  const value offset
      = load (std::move (offsets), bucket.of (word, entry_scale), word->bits);
  return field_of (binary (opcode::bit_xor, offset, placed (slot, word, scale)),
                   scale, slot.bits);
}

hash_function
hash_form::sample (unsigned word_bits) const
{
  mixer_source first = first_mixers (*this, word_bits);
  mixer_source second (kind, word_bits);
  // Any number will do that gives each kind of mixer all of its operations.
  const unsigned with_a_shift = scale == 0 ? 67 : 253;
  if (bucket_bits == 0)
    return { first.numbered (with_a_shift, slot_bits), {}, {}, scale };
  return { second.numbered (with_a_shift, slot_bits),
           first.numbered (with_a_shift, bucket_bits),
           { 0 },
           scale };
}

std::vector<priced_form>
price_hash_forms (const cost_model &model, const value &word, const value &paid,
                  std::size_t count, double bytes_per_slot, double weight,
                  unsigned scale)
{
  std::vector<priced_form> forms;
  const auto add_one = [&] (const hash_form &form) {
    const value slot = form.sample (word->bits).of (word);
    cost price = model.compute (slot, { paid }) + model.wait_for (slot);
    price.bytes
        += (1U << form.slot_bits) * bytes_per_slot + (1U << form.bucket_bits);
    forms.push_back ({ model.score (price.weighted (weight)), form });
  };
  const auto add = [&] (mixing kind, unsigned slot_bits, unsigned bucket_bits) {
    if (scale != 0 && kind != mixing::multiply)
      add_one ({ kind, slot_bits, bucket_bits, scale, true });
    add_one ({ kind, slot_bits, bucket_bits, scale, false });
  };
  const unsigned tightest = bit_width (count - 1);
  const unsigned roomiest
      = std::min (tightest + tuning::spare_slot_bits, tuning::most_slot_bits);
  for (const mixing kind : { mixing::shift, mixing::multiply, mixing::fold })
    for (unsigned bits = tightest; bits <= roomiest; ++bits)
      {
        if (kind == mixing::multiply && !model.cpu ().multiply)
          break;
        add (kind, bits, 0);
        const bool crowded
            = static_cast<double> (count) > tuning::crowded_load * (1U << bits);
        if (count >= tuning::fewest_displaced_keys && bits <= tightest + 1)
          add (kind, bits, bits - (crowded ? 1 : 2));
      }
  std::stable_sort (forms.begin (), forms.end (),
                    [] (const priced_form &a, const priced_form &b) {
                      return a.score < b.score;
                    });
  return forms;
}

std::optional<hash_function>
find_perfect_hash (const std::vector<std::uint64_t> &words, unsigned word_bits,
                   const hash_form &form, std::size_t &steps)
{
  assert (words.size () <= std::size_t{ 1 } << form.slot_bits);
  mixer_source first = first_mixers (form, word_bits);
  if (form.bucket_bits == 0)
    return find_direct (words, form, first, steps);
  if (form.kind != mixing::multiply)
    {
      word_bits = std::max (telling_bits (words), form.slot_bits + 1);
      first = first_mixers (form, word_bits);
    }
  mixer_source any_shift (form.kind, word_bits);
  mixer_source &second = form.in_place ? any_shift : first;

  const unsigned tries = form.kind == mixing::multiply
                                 || words.size () < tuning::many_keys_for_shifts
                             ? tuning::displaced_tries
                             : tuning::displaced_tries / 4;
  for (unsigned trial = 0; trial < tries; ++trial)
    {
      const hash_function start{ second.any (form.slot_bits),
                                 first.any (form.bucket_bits),
                                 {},
                                 form.scale };
      if (auto found = displacement_search (words, start, steps).run ())
        return found;
    }
  return {};
}

} // namespace switchlower
