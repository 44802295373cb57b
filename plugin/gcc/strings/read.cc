// By now GCC has folded, threaded and merged the comparisons, so no shape is
// looked for.  The blocks are run instead, with the subject unknown.  Where a
// branch asks whether the subject starts with some bytes, "yes" is followed
// first and then "no", which lists the paths in the order of a first match.
// Where a block does anything else, the path leaves the chain.

#include "core/cost/tuning.h"

#include "gcc/analysis/uses.h"
#include "gcc/strings/read.h"

namespace switchlower::strings
{
namespace
{

// Each level of "yes" is a level of recursion.
constexpr int deepest_nesting = 300;
// One block may test for this many bytes at once.
constexpr std::size_t spare_literals = 16;

// Without a profile, hints show only as a branch's probability, which is 0.9
// for __builtin_expect and [[likely]].
constexpr double hinted = 0.9;
constexpr double tolerance = 0.00015;

double
chance (edge taken)
{
  return taken->probability.initialized_p ()
             ? taken->probability.to_reg_br_prob_base ()
                   / double{ REG_BR_PROB_BASE }
             : 0.5;
}

// What is left of the work that reading the function may take.
struct effort
{
  const long size = n_basic_blocks_for_fn (cfun) + num_ssa_names / 8;
  long spent = 0;

  bool
  exceeds (long steps_per_block) const
  {
    return spent > steps_per_block * (size + tuning::spare_blocks);
  }
};

// A place on a path.
struct position
{
  basic_block block;
  // Null in the first block.
  edge entry = nullptr;
  double share = 1;
  // The chance of the branch that the last "yes" took; negative until then.
  double chance_of_yes = 0;
  // The blocks since the last "yes" or "no".
  int unasked = 0;
};

// Whether GCC would leave CALL, which compares SIZE bytes, a call.
bool
stays_a_call (gimple *call, comparer by, std::size_t size)
{
  const bool for_speed
      = optimize >= 2 && optimize_bb_for_speed_p (gimple_bb (call));
  if (for_speed && size <= std::size_t (param_builtin_string_cmp_inline_length))
    return false;
  return by != comparer::by_memcmp
         || !targetm.use_by_pieces_infrastructure_p (
             size, BITS_PER_UNIT, COMPARE_BY_PIECES, for_speed);
}

class reader
{
public:
  reader (const chain_site &site, effort &work)
      : m_site (site), m_path (site), m_work (work)
  {
  }

  std::optional<found_chain>
  run ()
  {
    basic_block first = gimple_bb (m_site.start);
    if (m_path.subject () == NULL_TREE
        || !can_skip_from (gsi_for_stmt (m_site.start)))
      return std::nullopt;
    include (first, m_site.start);
    if (!read_classes () || m_path.calls_used.count (m_site.anchor) == 0)
      return std::nullopt;
    // A test such as `*s == n' spells out a literal for each length.
    if (count_literals (m_tests) > 2 * m_blocks.size () + spare_literals)
      return std::nullopt;
    weigh ();
    found_chain found{
      m_site,
      m_path.subject (),
      m_tests,
      m_exits.exits,
      m_names,
      {},
      {},
      {},
      exit_of (m_tests.back ().patterns.back ()).original->dest
    };
    note_calls (found);
    note_constants (found);
    found.facts.is_reentered = is_reentered ();
    return found;
  }

private:
  const chain_exit &
  exit_of (const pattern &match) const
  {
    return m_exits.exits[match.exit];
  }

  void
  include (basic_block block, gimple *first)
  {
    m_blocks.insert (block);
    for (tree name : names_defined (block, first))
      {
        m_work.spent += tuning::steps_for_a_name;
        m_names.push_back (name);
        m_exits.track (name);
      }
  }

  // Whether paths may go on through the block that TAKEN leads to.
  bool
  may_enter (edge taken)
  {
    basic_block block = taken->dest;
    if ((taken->flags & EDGE_DFS_BACK) != 0)
      return false;
    if (m_blocks.count (block) != 0)
      return true;
    basic_block first = gimple_bb (m_site.start);
    if (block->loop_father != first->loop_father
        || !dominated_by_p (CDI_DOMINATORS, block, first)
        || bb_has_abnormal_pred (block)
        || !(ends_in_branch (block) || single_succ_p (block))
        || !can_skip_from (gsi_start_bb (block)))
      return false;
    include (block, nullptr);
    return true;
  }

  // A block without a branch is an arm's own work, unless all that it yields
  // is constant, as for `return !strcmp (s, "last") ? 8 : 0', or was hoisted
  // out of a later test.
  edge
  way_through (basic_block block)
  {
    if (ends_in_branch (block))
      return m_path.branch_taken (block);
    if (!single_succ_p (block))
      return nullptr;
    gimple *first = block == gimple_bb (m_site.start) ? m_site.start : nullptr;
    for (tree name : names_defined (block, first))
      if (is_used_beyond (name, block) && !m_path.is_about_subject (name)
          && m_path.constant (name) == NULL_TREE)
        return nullptr;
    return single_succ_edge (block);
  }

  static bool
  is_used_beyond (tree name, basic_block block)
  {
    imm_use_iterator uses;
    use_operand_p use;
    bool beyond = false;
    FOR_EACH_IMM_USE_FAST (use, uses, name)
      beyond = beyond
               || (!is_gimple_debug (USE_STMT (use))
                   && gimple_bb (USE_STMT (use)) != block);
    return beyond;
  }

  // Cuts LENGTHS down to the most that go the same way in BLOCK.  What was
  // decided for all of them still holds.
  void
  narrow (basic_block block, length_class &lengths)
  {
    const reach seen = m_path.seen;
    std::uint64_t alike = lengths.low;
    for (std::uint64_t step = 1; step > 0;)
      {
        m_path.assume_lengths (lengths.low, alike + step);
        m_path.doubts = {};
        const bool holds
            = way_through (block) != nullptr || !m_path.doubts.about_length;
        if (holds)
          alike += step;
        else
          lengths.high = alike + step;
        step = std::min (holds ? std::max (step, 2 * step) : step / 2,
                         lengths.high - 1 - alike);
      }
    lengths.high = alike;
    m_path.assume_lengths (lengths.low, lengths.high);
    m_path.seen = seen;
  }

  // Lists the patterns of all paths from AT.
  bool
  explore (position at, length_class &lengths, int depth)
  {
    while (!m_work.exceeds (tuning::reading_steps) && depth < deepest_nesting)
      {
        ++m_work.spent;
        m_path.doubts = {};
        if (edge taken = way_through (at.block))
          {
            at = { taken->dest, taken, at.share * chance (taken),
                   at.chance_of_yes >= 0        ? at.chance_of_yes
                   : single_succ_p (taken->src) ? 0
                                                : chance (taken),
                   at.unasked + 1 };
            if (!may_enter (taken) || is_wandering (at, depth))
              return leave (at, lengths);
            m_path.enter (taken);
          }
        else if (m_path.doubts.about_length && lengths.low < lengths.high
                 && lengths.low <= tuning::longest_literal)
          narrow (at.block, lengths);
        else if (!m_path.doubts.prefix)
          return leave (at, lengths);
        else if (!explore_yes (at, lengths, depth))
          return false;
      }
    return false;
  }

  bool
  is_wandering (const position &at, int depth) const
  {
    return depth > 0 && at.unasked > tuning::longest_way_out
           && m_work.exceeds (tuning::thorough_reading_steps);
  }

  bool
  explore_yes (position at, length_class &lengths, int depth)
  {
    const reach seen = m_path.seen;
    const std::string prefix = *m_path.doubts.prefix;
    std::string known = std::exchange (m_path.known, prefix);
    at.chance_of_yes = -1;
    at.unasked = 0;
    const bool done = explore (at, lengths, depth + 1);
    m_path.known = std::move (known);
    m_path.seen = seen;
    m_path.refuted.insert (prefix);
    return done;
  }

  bool
  leave (const position &at, length_class &lengths)
  {
    const auto expression = [this] (tree t) { return m_path.expression (t); };
    const std::optional<std::size_t> exit
        = at.entry != nullptr ? m_exits.number (at.entry, expression)
                              : std::nullopt;
    if (exit)
      lengths.patterns.push_back (
          { m_path.known, *exit, m_path.seen,
            has_profile () ? at.share : at.chance_of_yes });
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

  bool
  read_lengths (std::uint64_t low, std::uint64_t high)
  {
    for (;; low = m_tests.back ().high + 1)
      {
        length_class lengths{ low, high, {} };
        m_path.restart ();
        m_path.assume_lengths (low, high);
        if (!explore ({ gimple_bb (m_site.start) }, lengths, 0)
            || !acts_as_length (lengths))
          return false;
        m_tests.push_back (std::move (lengths));
        if (m_tests.back ().high == high)
          return true;
      }
  }

  bool
  read_classes ()
  {
    if (m_site.length == NULL_TREE)
      return read_lengths (0, 0);
    tree type = TREE_TYPE (m_site.length);
    const std::uint64_t all
        = ~std::uint64_t{ 0 } >> (64 - TYPE_PRECISION (type));
    return TYPE_UNSIGNED (type)
               ? read_lengths (0, all)
               : read_lengths (0, all / 2) && read_lengths (all / 2 + 1, all);
  }

  static bool
  has_profile ()
  {
    return profile_status_for_fn (cfun) == PROFILE_READ;
  }

  // GCC's guesses fall off along a chain, make the last test certain when
  // failing it is an error, and are inflated by threading through length tests.
  // None of that says anything about the input.
  void
  weigh ()
  {
    const auto classes = static_cast<double> (m_tests.size ());
    const auto literals = static_cast<double> (count_literals (m_tests));
    for (length_class &lengths : m_tests)
      for (pattern &match : lengths.patterns)
        if (match.bytes.empty ())
          // Many lengths share each path that matches nothing.
          match.weight
              = (has_profile () ? match.weight : tuning::missed_word_share)
                / classes;
        else if (has_profile ())
          match.hot = match.weight >= tuning::hot_literal_share;
        else
          {
            const bool is_legible = m_site.length == NULL_TREE
                                    && &match + 1 != &lengths.patterns.back ();
            match.hot = match.weight > hinted - tolerance
                        && (is_legible || match.weight < hinted + tolerance);
            match.weight = match.hot
                               ? hinted / (1 - hinted)
                               : (1 - tuning::missed_word_share) / literals;
          }
    double total = 0;
    for (const length_class &lengths : m_tests)
      for (const pattern &match : lengths.patterns)
        total += match.weight;
    for (length_class &lengths : m_tests)
      for (pattern &match : lengths.patterns)
        match.weight /= total > 0 ? total : 1;
  }

  void
  note_calls (found_chain &found) const
  {
    for (const auto &[call, size] : m_path.calls_used)
      {
        const comparer by = as_literal_call (call)->by;
        found.calls.push_back (call);
        found.callees[by] = builtin_decl_explicit (
            DECL_FUNCTION_CODE (gimple_call_fndecl (call)));
        found.facts.named |= { by };
        if (stays_a_call (call, by, size))
          found.facts.called |= { by };
      }
  }

  // An arm may lead back into the chain, as in `!strcmp (s, "a") && flag'. Such
  // an arm is short, or else the chain has ended there.
  bool
  is_reentered () const
  {
    std::vector<basic_block> pending;
    std::set<basic_block> seen{ gimple_bb (m_site.start) };
    const auto add = [&] (basic_block block) {
      if (seen.insert (block).second)
        pending.push_back (block);
    };
    for (const chain_exit &way : m_exits.exits)
      add (way.original->dest);
    const std::size_t most = 4 * (pending.size () + m_blocks.size ());
    for (std::size_t i = 0; i < std::min (pending.size (), most); ++i)
      for (edge onward : pending[i]->succs)
        add (onward->dest);
    seen.erase (gimple_bb (m_site.start));
    return std::any_of (m_path.calls_used.begin (), m_path.calls_used.end (),
                        [&] (const auto &call) {
                          return seen.count (gimple_bb (call.first)) != 0;
                        });
  }

  chain_site m_site;
  path m_path;
  exit_table m_exits;
  chain m_tests;
  std::set<basic_block> m_blocks;
  std::vector<tree> m_names;
  // The literals so far, and how often one has come again for no reason.
  std::set<std::string> m_literals;
  // Those that are tested for lengths too short to hold them.
  std::set<std::string> m_unguarded;
  std::size_t m_repeats = 0;
  effort &m_work;
};

// The longest chain of which ANCHOR is the first call.
std::optional<found_chain>
read_chain (gcall *anchor, effort &work)
{
  std::optional<found_chain> plain
      = reader ({ anchor, anchor, NULL_TREE }, work).run ();
  std::optional<found_chain> counted;
  for (const chain_site &site : sites_with_length (anchor))
    if (!counted)
      counted = reader (site, work).run ();
  const auto size = [] (const std::optional<found_chain> &found) {
    return found ? count_literals (found->tests) : 0;
  };
  return size (counted) > size (plain) ? counted : plain;
}

// A subject or a length is traced back through sums and conversions, to a name
// that may be dead where its chain starts.  If that name is one of the SKIPPED,
// which other chains define, their matchers would not hand it over.
bool
needs_skipped_name (const found_chain &found, const std::set<tree> &skipped)
{
  basic_block start = gimple_bb (found.site.start);
  bool needs = false;
  for (tree operand : { found.subject, found.site.length })
    with_names_replaced (operand, [&] (tree name) {
      if (skipped.count (name) != 0
          && gimple_bb (SSA_NAME_DEF_STMT (name)) != start)
        {
          const std::vector<basic_block> live = blocks_needing (name);
          needs = needs || std::count (live.begin (), live.end (), start) == 0;
        }
      return name;
    });
  return needs;
}

} // namespace

void
note_constants (found_chain &found)
{
  const chain_exit *model = nullptr;
  bool are_alike = true;
  bool can_be_selected = true;
  for (const length_class &lengths : found.tests)
    for (const pattern &match : lengths.patterns)
      if (!match.bytes.empty () && model == nullptr)
        model = &found.exits[match.exit];
  if (model == nullptr)
    return;
  for (const length_class &lengths : found.tests)
    for (const pattern &match : lengths.patterns)
      {
        const chain_exit &exit = found.exits[match.exit];
        are_alike &= match.bytes.empty () || hand_over_alike (*model, exit);
        can_be_selected &= differ_in_constants (*model, exit);
      }
  found.facts.gives_constants = are_alike;
  found.facts.miss_gives_constant = are_alike && can_be_selected;
}

std::vector<found_chain>
read_chains ()
{
  calculate_dominance_info (CDI_DOMINATORS);
  mark_dfs_back_edges ();
  effort work;
  std::vector<found_chain> chains;
  std::set<gimple *> settled;
  for (gcall *anchor : calls_in_order ())
    if (!work.exceeds (tuning::reading_steps) && settled.count (anchor) == 0
        && as_literal_call (anchor) && gimple_call_lhs (anchor) != NULL_TREE)
      if (std::optional<found_chain> found = read_chain (anchor, work))
        {
          settled.insert (found->calls.begin (), found->calls.end ());
          chains.push_back (std::move (*found));
        }
  std::set<tree> skipped;
  for (const found_chain &found : chains)
    if (count_literals (found.tests) > 1)
      skipped.insert (found.names.begin (), found.names.end ());
  chains.erase (std::remove_if (chains.begin (), chains.end (),
                                [&] (const found_chain &found) {
                                  return needs_skipped_name (found, skipped);
                                }),
                chains.end ());
  return chains;
}

} // namespace switchlower::strings
