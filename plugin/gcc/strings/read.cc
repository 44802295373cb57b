// By now GCC has folded, threaded and merged the comparisons, so no shape is
// looked for.  The blocks are run instead, with the subject unknown.  Where a
// branch asks whether the subject starts with some bytes, "yes" is followed
// first and then "no", which lists the paths in the order of a first match.
// Where a block does anything else, the path leaves the chain.

#include "core/cost/tuning.h"

#include "gcc/strings/read.h"

namespace switchlower::strings
{
namespace
{

// Each level of "yes" is a level of recursion.
constexpr int deepest_nesting = 300;
// One block may test for this many bytes at once.
constexpr std::size_t spare_literals = 16;
// Without a profile, a hint shows only as a branch's probability.
constexpr double tolerance = 0.00015;

struct position
{
  path at;
  double share = 1;
  // The chance of the branch that the last "yes" took; negative until then.
  double chance_of_yes = 0;
  // The blocks since the last "yes" or "no".
  int unasked = 0;
};

class reader
{
public:
  reader (traced_site &site, subject_notes &notes, long hurry)
      : m_site (site), m_notes (notes), m_hurry (hurry),
        m_is_measured (site.search == nullptr
                       && profile_status_for_fn (cfun) == PROFILE_READ)
  {
  }

  std::optional<chain>
  run ()
  {
    for (auto [low, high] : m_site.key_ranges ())
      while (low <= high)
        {
          m_notes.refuted.clear ();
          position start{ { m_site, m_notes, low, high } };
          length_class &lengths = m_tests.emplace_back ();
          if (!explore (start, 0))
            return std::nullopt;
          lengths.low = as_unsigned (low);
          lengths.high = as_unsigned (start.at.high);
          low = start.at.high + 1;
          if (!acts_as_length (lengths))
            return std::nullopt;
        }
    weigh ();
    return std::move (m_tests);
  }

private:
  std::uint64_t
  as_unsigned (whole length) const
  {
    return length >= 0 ? length
                       : length + 2 * (greatest (TREE_TYPE (m_site.key)) + 1);
  }

  // Lists the patterns of all paths from HERE.
  bool
  explore (position &here, int depth)
  {
    for (path &at = here.at; depth < deepest_nesting;)
      if (const bool has_wandered = depth > 0
                                    && here.unasked > tuning::longest_way_out
                                    && m_site.effort_left () < m_hurry;
          !has_wandered && at.advance ())
        {
          const double chance = chance_of (at.arrival ());
          here.share *= chance;
          if (here.chance_of_yes < 0)
            here.chance_of_yes
                = single_succ_p (at.arrival ()->src) ? 0 : chance;
          ++here.unasked;
        }
      else if (has_wandered || !at.doubt)
        return leave (here);
      else
        {
          position yes{ at, here.share, -1 };
          yes.at.known = *at.doubt;
          if (!explore (yes, depth + 1))
            return false;
          // What was decided for more lengths still holds.
          at.high = yes.at.high;
          m_notes.refuted.insert (*at.doubt);
        }
    return false;
  }

  bool
  leave (position &here)
  {
    const reach seen = here.at.seen;
    const std::optional<std::size_t> exit = here.at.leave ();
    if (exit)
      m_tests.back ().patterns.push_back (
          { here.at.known, *exit, seen,
            m_is_measured ? here.share : here.chance_of_yes });
    return exit.has_value ();
  }

  // Only a prefix comes again for each longer length.  If other literals do,
  // the integer is no length, and each of its values would get a lookup of its
  // own.
  bool
  acts_as_length (const length_class &lengths)
  {
    for (const pattern &match : lengths.patterns)
      if (const std::size_t size = match.bytes.size ();
          size > 1 && !m_literals.insert (match.bytes).second
          && (match.bytes.back () == '\0' || size > lengths.low
              || m_unguarded.count (match.bytes) != 0))
        ++m_repeats;
      else if (size > lengths.low)
        m_unguarded.insert (match.bytes);
    return m_repeats < tuning::fewest_for_lookup;
  }

  // GCC's guesses fall off along a chain, make the last test certain when
  // failing it is an error, and are inflated by threading through length tests.
  // None of that says anything about the input.
  bool
  is_hinted (const pattern &match, const length_class &lengths) const
  {
    const bool is_legible
        = m_site.key == NULL_TREE && &match + 1 != &lengths.patterns.back ();
    return m_site.search == nullptr && match.weight > hinted_chance - tolerance
           && (is_legible || match.weight < hinted_chance + tolerance);
  }

  void
  weigh ()
  {
    const auto classes = static_cast<double> (m_tests.size ());
    const auto literals = static_cast<double> (count_literals (m_tests));
    double total = 0;
    for (length_class &lengths : m_tests)
      for (pattern &match : lengths.patterns)
        {
          if (match.bytes.empty ())
            // Many lengths share each path that matches nothing.
            match.weight
                = (m_is_measured ? match.weight : tuning::missed_word_share)
                  / classes;
          else if (m_is_measured)
            match.hot = match.weight >= tuning::hot_literal_share;
          else
            {
              match.hot = is_hinted (match, lengths);
              match.weight = match.hot
                                 ? hinted_chance / (1 - hinted_chance)
                                 : (1 - tuning::missed_word_share) / literals;
            }
          total += match.weight;
        }
    for (length_class &lengths : m_tests)
      for (pattern &match : lengths.patterns)
        match.weight /= total > 0 ? total : 1;
  }

  traced_site &m_site;
  subject_notes &m_notes;
  const long m_hurry;
  const bool m_is_measured;
  chain m_tests;
  // The literals so far, and how often one has come again for no reason.
  std::set<std::string> m_literals;
  // Those that are tested for lengths too short to hold them.
  std::set<std::string> m_unguarded;
  std::size_t m_repeats = 0;
};

// Whether GCC would leave CALL, which compares SIZE bytes, a call.
bool
stays_a_call (gimple *call, comparer by, std::size_t size)
{
  const bool for_speed
      = optimize >= 2 && optimize_bb_for_speed_p (gimple_bb (call));
  if (!is_literal_test (call))
    return true;
  if (for_speed && size <= std::size_t (param_builtin_string_cmp_inline_length))
    return false;
  return by != comparer::by_memcmp
         || !targetm.use_by_pieces_infrastructure_p (
             size, BITS_PER_UNIT, COMPARE_BY_PIECES, for_speed);
}

void
note_calls (found_chain &found)
{
  found.facts.compares_every_row = found.notes.has_needless_calls;
  for (const auto &[call, size] : found.notes.calls)
    {
      const comparer by = *comparer_of (call);
      found.callees[by] = builtin_decl_explicit (
          DECL_FUNCTION_CODE (gimple_call_fndecl (call)));
      found.facts.named |= { by };
      if (stays_a_call (call, by, size))
        found.facts.called |= { by };
    }
}

void
note_constants (found_chain &found)
{
  const chain_exit *model = nullptr;
  bool are_alike = true;
  for (const length_class &lengths : found.tests)
    for (const pattern &match : lengths.patterns)
      if (!match.bytes.empty ())
        {
          model = model != nullptr ? model : &found.exits[match.exit];
          are_alike &= hand_over_alike (*model, found.exits[match.exit]);
        }
  found.facts.gives_constants = model != nullptr && are_alike;
  found.facts.miss_gives_constant
      = found.facts.gives_constants
        && std::all_of (found.exits.begin (), found.exits.end (),
                        [&] (const chain_exit &exit) {
                          return differ_in_constants (*model, exit);
                        });
}

// An arm may lead back into the chain, as in `!strcmp (s, "a") && flag'.  Such
// an arm is short, or else the chain has ended there.
bool
is_reentered (const found_chain &found, std::size_t blocks)
{
  std::vector<basic_block> pending;
  std::set<basic_block> seen{ found.start.block () };
  const auto add = [&] (basic_block block) {
    if (seen.insert (block).second)
      pending.push_back (block);
  };
  for (const chain_exit &way : found.exits)
    add (way.original->dest);
  const std::size_t most = 4 * (pending.size () + blocks);
  for (std::size_t i = 0; i < std::min (pending.size (), most); ++i)
    for (edge onward : pending[i]->succs)
      add (onward->dest);
  seen.erase (found.start.block ());
  return std::any_of (found.notes.calls.begin (), found.notes.calls.end (),
                      [&] (const auto &call) {
                        return seen.count (gimple_bb (call.first)) != 0;
                      });
}

} // namespace

std::optional<found_chain>
read_chain (traced_site &site, gcall *anchor, long hurry)
{
  if (!only_computes (anchor))
    return std::nullopt;
  // In a loop, the subject is the argument that does not change.
  subject_notes notes{ anchor };
  tree plain = compared_with_literal (anchor);
  for (const unsigned side : { 0, 1 })
    if (tree argument = gimple_call_arg (anchor, side);
        notes.subject == NULL_TREE && (plain == NULL_TREE || plain == argument))
      notes.subject = path (site, notes, 0, 0).handed_over (argument);
  if (notes.subject == NULL_TREE)
    return std::nullopt;

  std::optional<chain> tests = reader (site, notes, hurry).run ();
  // A test such as `*s == n' spells out a literal for each length.
  if (!tests || notes.calls.count (anchor) == 0
      || count_literals (*tests)
             > 2 * site.blocks.size () * (1 + site.most_rounds)
                   + spare_literals)
    return std::nullopt;
  std::vector<gimple *> calls{ anchor };
  for (const auto &[call, size] : notes.calls)
    calls.push_back (call);
  found_chain found{
    first_site_of (calls), site.start,       site.key,  std::move (notes),
    std::move (*tests),    site.exits.exits, site.names
  };
  note_calls (found);
  note_constants (found);
  found.facts.is_search = site.search != nullptr;
  found.facts.is_reentered
      = !found.facts.is_search && is_reentered (found, site.blocks.size ());
  return found;
}

} // namespace switchlower::strings
