// The loop is traced with every comparison failing.  At each one a second trace
// branches off, for which it succeeds, and which has to leave the loop.

#include "core/cost/tuning.h"

#include "gcc/strings/table.h"

#include "gcc/analysis/searches.h"

namespace switchlower::strings
{
namespace
{

using kind = held::kind;

class search_reader
{
public:
  explicit search_reader (traced_site &site) : m_site (site)
  {
  }

  std::optional<found_chain>
  run ()
  {
    for (auto [low, high] : m_site.key_ranges ())
      while (low <= high)
        if (const std::optional<whole> last = read_class (low, high))
          low = *last + 1;
        else
          return {};
    if (!is_table_search (m_site) || m_anchor == nullptr
        || count_literals (m_found.tests) < tuning::fewest_searched_rows)
      return {};
    weigh ();
    m_found.exits = m_site.exits.exits;
    note_constants (m_found);
    m_found.site = { m_site.start.statement (), m_anchor, m_site.key };
    m_found.names = m_site.names;
    m_found.calls = { m_anchor };
    m_found.is_search = true;
    return std::move (m_found);
  }

private:
  // Adds the lengths from LOW on that go the same ways, and returns the last.
  std::optional<whole>
  read_class (whole low, whole high)
  {
    length_class lengths;
    std::set<std::string> refuted;
    m_seen = {};
    trace missing (m_site, low, high);
    for (;;)
      {
        std::optional<trace> matching;
        if (has_call (missing.next_block ()))
          matching.emplace (missing);
        const reach seen = m_seen;
        m_asked.reset ();
        if (!missing.step (answering ({ kind::nonzero })))
          {
            m_seen = seen;
            break;
          }
        if (!m_asked || !refuted.insert (*m_asked).second)
          continue;
        const std::string bytes = *std::exchange (m_asked, {});
        const reach compared = m_seen;
        matching->high = missing.high;
        for (bool goes_on = true; goes_on;)
          goes_on = matching->step (answering ({ kind::constant, 0 }));
        const std::optional<std::size_t> exit = matching->leave ();
        if (!exit)
          return {};
        lengths.patterns.push_back ({ bytes, *exit, compared });
        missing.high = matching->high;
        m_seen = compared;
      }
    const std::optional<std::size_t> exit = missing.leave ();
    if (!exit)
      return {};
    lengths.patterns.push_back ({ {}, *exit, m_seen });
    lengths.low = as_unsigned (low);
    lengths.high = as_unsigned (missing.high);
    m_found.tests.push_back (std::move (lengths));
    return missing.high;
  }

  std::uint64_t
  as_unsigned (whole length) const
  {
    return length >= 0
               ? length
               : length
                     + (whole{ 1 } << TYPE_PRECISION (TREE_TYPE (m_site.key)));
  }

  static bool
  has_call (basic_block block)
  {
    for (auto i = gsi_start_bb (block); !gsi_end_p (i); gsi_next (&i))
      if (is_gimple_call (gsi_stmt (i)))
        return true;
    return false;
  }

  // Gives ANSWER to one comparison, and no answer to any after it.
  trace::oracle
  answering (const held &answer)
  {
    return [this, answer] (trace &at, gimple *stmt) -> std::optional<held> {
      if (gimple_call_builtin_p (stmt, BUILT_IN_STRLEN))
        return measure (at, gimple_call_arg (stmt, 0));
      if (const std::optional<comparer> by = comparer_of (stmt))
        return compare (at, as_a<gcall *> (stmt), *by, answer);
      return load_subject (stmt);
    };
  }

  // What a comparison BY reads at POINTER, if that is constant.
  std::optional<std::string>
  text_at (trace &at, tree pointer, whole limit, comparer by)
  {
    const held place = at.evaluate (pointer);
    if (place.is != kind::address)
      return {};
    std::string text;
    for (whole i = 0; i < limit; ++i)
      {
        tree byte
            = m_site.constant_at (place.base, place.number + i, char_type_node);
        if (byte == NULL_TREE || TREE_CODE (byte) != INTEGER_CST
            || text.size () == tuning::longest_literal)
          return {};
        text.push_back (static_cast<char> (TREE_INT_CST_LOW (byte)));
        if (text.back () == '\0' && by != comparer::by_memcmp)
          break;
      }
    return text;
  }

  std::optional<held>
  measure (trace &at, tree pointer)
  {
    const std::optional<std::string> text
        = text_at (at, pointer, unbounded, comparer::by_strcmp);
    if (!text)
      return {};
    return held{ kind::constant, static_cast<whole> (text->size () - 1) };
  }

  std::optional<held>
  compare (trace &at, gcall *call, comparer by, const held &answer)
  {
    const std::optional<whole> limit = by == comparer::by_strcmp
                                           ? unbounded
                                           : at.pin (gimple_call_arg (call, 2));
    if (!limit || m_asked)
      return {};
    if (*limit == 0)
      return held{ kind::constant, 0 };
    for (const unsigned side : { 1, 0 })
      if (const auto text
          = text_at (at, gimple_call_arg (call, side), *limit, by);
          text && is_subject (at.peek (gimple_call_arg (call, 1 - side))))
        {
          m_asked = text;
          note_call (call, by, text->size ());
          return answer;
        }
    return {};
  }

  bool
  is_subject (const held &pointer)
  {
    if (pointer.is != kind::opaque
        || (TREE_CODE (pointer.base) == SSA_NAME
            && SSA_NAME_OCCURS_IN_ABNORMAL_PHI (pointer.base)))
      return false;
    if (m_found.subject == NULL_TREE)
      m_found.subject = pointer.base;
    return operand_equal_p (m_found.subject, pointer.base, 0);
  }

  // A subject that is a field, and is needed only for some lengths, is loaded
  // anew for each row.  No store comes between.
  std::optional<held>
  load_subject (gimple *stmt) const
  {
    if (!gimple_assign_load_p (stmt)
        || !POINTER_TYPE_P (TREE_TYPE (gimple_assign_lhs (stmt))))
      return {};
    tree name = NULL_TREE;
    ssa_op_iter operands;
    FOR_EACH_SSA_TREE_OPERAND (name, stmt, operands, SSA_OP_USE)
      if (!m_site.precedes_start (name)
          || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name))
        return {};
    return held{ kind::opaque, 0, gimple_assign_rhs1 (stmt) };
  }

  void
  note_call (gcall *call, comparer by, std::size_t size)
  {
    std::size_t &seen
        = by == comparer::by_memcmp ? m_seen.readable : m_seen.scannable;
    seen = std::max (seen, size);
    if (gimple_bb (call)->loop_father == m_site.search)
      m_anchor = call;
    m_found.callees[by] = builtin_decl_explicit (
        DECL_FUNCTION_CODE (gimple_call_fndecl (call)));
    m_found.facts.named |= { by };
    m_found.facts.called |= { by };
  }

  void
  weigh ()
  {
    const auto classes = static_cast<double> (m_found.tests.size ());
    double matches = 0;
    for (const length_class &lengths : m_found.tests)
      matches += static_cast<double> (lengths.patterns.size () - 1);
    for (length_class &lengths : m_found.tests)
      for (pattern &match : lengths.patterns)
        match.weight = match.bytes.empty ()
                           ? tuning::missed_word_share / classes
                           : (1 - tuning::missed_word_share) / matches;
  }

  static constexpr whole unbounded = whole{ 1 } << 64;

  traced_site &m_site;
  found_chain m_found{};
  gcall *m_anchor = nullptr;
  // What the current trace has compared the subject with, and how far.
  std::optional<std::string> m_asked;
  reach m_seen;
};

} // namespace

std::optional<found_chain>
read_search (traced_site &site)
{
  return search_reader (site).run ();
}

} // namespace switchlower::strings
