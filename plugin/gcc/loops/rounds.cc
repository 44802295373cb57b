#include "core/cost/tuning.h"

#include "gcc/loops/rounds.h"

namespace switchlower::loops
{
namespace
{

constexpr const char *too_long = "the way round it is too long to follow";
constexpr const char *other_branch
    = "it branches on more than the byte, a constant table and a bound";

class walker
{
public:
  walker (gassign *load, const linear &address, algebra &sums,
          const std::optional<mirror> &supposed, bool by_state)
      : m_load (load), m_address (address), m_sums (sums),
        m_supposed (supposed), m_by_state (by_state), m_nest (nest_of (load))
  {
  }

  survey
  run ()
  {
    round way;
    way.set (gimple_assign_lhs (m_load), per_byte::the_byte ());
    proceed_after (std::move (way), m_load);
    return std::move (m_found);
  }

private:
  symbol value_of (const round &way, tree operand);
  std::optional<linear> sum_of (const round &way, tree operand);
  const per_byte *bytes_of (const round &way, tree operand);
  operand_reader sums_in (const round &way);

  bool reloads (const round &way, gassign *stmt);
  std::optional<linear> fetch (round &way, tree reference,
                               const linear &address);
  void assign (round &way, gassign *stmt);
  bool add_store (round &way, gassign *stmt);
  bool is_in_text (const linear &address) const;
  bool is_state (const round &way, const linear &sum);
  template <typename Next>
  void decide (round way, const condition &test, const Next &next);
  void take_each_state (const round &way, gswitch *stmt, const linear &state);
  void branch (round way, gimple *stmt);
  void cross (round way, edge e);
  void assign_outcome (round way, gassign *test);
  void proceed (round way, basic_block block, gimple_stmt_iterator at);
  void proceed_after (round way, gimple *stmt);
  void give_up (const byte_set &bytes, const char *obstacle);

  gassign *m_load;
  linear m_address;
  algebra &m_sums;
  const std::optional<mirror> &m_supposed;
  bool m_by_state;
  const class loop *m_nest;
  survey m_found;
  std::map<std::int64_t, per_byte> m_constants;
  std::size_t m_most_given_up = 0;
  int m_budget = tuning::most_followed_statements;
};

symbol
walker::value_of (const round &way, tree operand)
{
  if (const symbol *known = way.names.find (operand))
    return *known;
  if (std::optional<linear> sum = m_sums.initial (operand))
    return std::move (*sum);
  return {};
}

std::optional<linear>
walker::sum_of (const round &way, tree operand)
{
  symbol value = value_of (way, operand);
  if (auto *sum = std::get_if<linear> (&value))
    return std::move (*sum);
  return {};
}

const per_byte *
walker::bytes_of (const round &way, tree operand)
{
  if (const auto *table
      = std::get_if<shared_per_byte> (way.names.find (operand)))
    return table->get ();
  const std::optional<linear> sum = sum_of (way, operand);
  if (!sum || !sum->factors.empty ())
    return nullptr;
  auto known = m_constants.find (sum->constant);
  if (known == m_constants.end ())
    known = m_constants
                .emplace (sum->constant, per_byte::constant (sum->constant))
                .first;
  return &known->second;
}

operand_reader
walker::sums_in (const round &way)
{
  return [this, &way] (tree operand) { return sum_of (way, operand); };
}

// Whether STMT, which came before the load, gives now what it gave then.
bool
walker::reloads (const round &way, gassign *stmt)
{
  if (!is_set_before (gimple_assign_lhs (stmt), m_load))
    return false;
  if (gimple_vuse (stmt) != NULL_TREE
      && (gimple_vuse (stmt) != gimple_vuse (m_load)
          || may_change (way, gimple_assign_rhs1 (stmt))))
    return false;
  ssa_op_iter i;
  tree operand = NULL_TREE;
  FOR_EACH_SSA_TREE_OPERAND (operand, stmt, i, SSA_OP_USE)
    if (const std::optional<linear> now = sum_of (way, operand);
        !now || !(now == m_sums.initial (operand)))
      return false;
  return true;
}

std::optional<linear>
walker::fetch (round &way, tree reference, const linear &address)
{
  if (!way.stores.empty ())
    if (const store &last = way.stores.back ();
        last.address == address && last.value
        && last.value->bits == TYPE_PRECISION (TREE_TYPE (reference)))
      return last.value;
  if (m_by_state)
    return way.assume_spared (reference, address)
               ? std::optional (m_sums.fetch (reference, address))
               : std::nullopt;
  // Reads on either side of a store that may hit them are different unknowns.
  if (may_change (way, reference))
    return {};
  // Past an assumption, the byte alone does not tell that the source would read
  // it.
  if (!way.assumptions.empty ())
    return {};
  const linear word = m_sums.fetch (reference, address);
  if (!m_supposed || !(word == m_supposed->word) || !way.stores.empty ())
    return word;
  way.uses_mirror = true;
  return m_supposed->value;
}

void
walker::assign (round &way, gassign *stmt)
{
  tree name = gimple_assign_lhs (stmt);
  std::optional<linear> sum = m_sums.result_of (stmt, sums_in (way));
  if (!sum && reloads (way, stmt))
    sum = m_sums.initial (name);
  std::optional<linear> address;
  if (!sum && gimple_assign_load_p (stmt) && is_word (TREE_TYPE (name))
      && type_has_mode_precision_p (TREE_TYPE (name)))
    address = m_sums.address_of (gimple_assign_rhs1 (stmt), sums_in (way));
  const bool is_byte
      = address && TYPE_PRECISION (TREE_TYPE (name)) == BITS_PER_UNIT;
  if (address && (!is_byte || (m_by_state && !is_in_text (*address))))
    sum = fetch (way, gimple_assign_rhs1 (stmt), *address);
  if (!sum && m_by_state && gimple_assign_rhs_code (stmt) == BIT_AND_EXPR
      && TREE_CODE (gimple_assign_rhs2 (stmt)) == INTEGER_CST)
    if (const auto flags = sum_of (way, gimple_assign_rhs1 (stmt));
        flags && !flags->factors.empty ())
      sum = m_sums.masked (*flags,
                           TREE_INT_CST_LOW (gimple_assign_rhs2 (stmt)));

  if (sum)
    way.names.add (name, std::move (*sum));
  else if (is_byte && way.stores.empty () && address == m_address)
    way.set (name, per_byte::the_byte ());
  else
    way.set (name, evaluate (stmt, way.bytes, [&] (tree operand) {
               return bytes_of (way, operand);
             }));
}

bool
walker::add_store (round &way, gassign *stmt)
{
  tree place = gimple_assign_lhs (stmt);
  tree stored = gimple_assign_rhs1 (stmt);
  if (!is_word (TREE_TYPE (place)) || !is_gimple_val (stored))
    return false;
  const auto address = m_sums.address_of (place, sums_in (way));
  const std::optional<linear> value = sum_of (way, stored);
  const per_byte *byte = bytes_of (way, stored);
  const bool copies = TYPE_PRECISION (TREE_TYPE (place)) == BITS_PER_UNIT
                      && byte != nullptr && byte->is_the_byte (way.bytes);
  if (!address || (!value && !copies))
    return false;
  way.stores.push_back (
      { stmt, *address, copies ? std::nullopt : value, way.edges.size () });
  return true;
}

// Whether ADDRESS moves with the cursor.
bool
walker::is_in_text (const linear &address) const
{
  return address.factors == m_address.factors;
}

// Whether SUM, which WAY compares with a constant, may well stay as it is.
bool
walker::is_state (const round &way, const linear &sum)
{
  if (sum.factors.size () != 1
      || m_address.factors.count (sum.factors.begin ()->first) > 0)
    return false;
  m_found.tests_state |= way.stores.empty ()
                         && way.bytes.count () >= tuning::fewest_bytes_in_state;
  return true;
}

// Calls NEXT with each outcome that TEST can have in a run, and the way as it
// then is.  The outcome is known for no byte if the test cannot be followed.
template <typename Next>
void
walker::decide (round way, const condition &test, const Next &next)
{
  const auto &[code, left, right] = test;
  tree type = TREE_TYPE (left);
  const std::array bytes{ bytes_of (way, left), bytes_of (way, right) };
  const bool is_equality = code == EQ_EXPR || code == NE_EXPR;
  const verdict if_unequal = verdict::constant (code == NE_EXPR);
  if (bytes[0] != nullptr && bytes[1] != nullptr)
    {
      const verdict outcome
          = compare (code, type, *bytes[0], *bytes[1], way.bytes);
      return next (std::move (way), outcome);
    }
  const std::array sums{ sum_of (way, left), sum_of (way, right) };
  for (const int side : { 0, 1 })
    if (is_equality && TYPE_PRECISION (type) >= BITS_PER_UNIT && sums[1 - side]
        && bytes[side] != nullptr && bytes[side]->is_the_byte (way.bytes))
      {
        way.delimiters.push_back (sums[1 - side]->narrowed (BITS_PER_UNIT));
        return next (std::move (way), if_unequal);
      }
  if (!sums[0] || !sums[1])
    return next (std::move (way), verdict{});
  for (const int side : { 0, 1 })
    if (sums[1 - side]->factors == m_address.factors
        && sums[side]->bits == m_address.bits
        && is_source_pointer (side == 0 ? left : right))
      way.end = sums[side];
  const bool tests_state
      = sums[1]->factors.empty () && is_state (way, *sums[0]);
  if (is_equality && tests_state && m_by_state)
    {
      const std::optional<bool> known = way.equals (*sums[0], *sums[1]);
      for (const bool is_equal : { true, false })
        if (known.value_or (is_equal) == is_equal)
          {
            round assuming = way;
            if (!known)
              assuming.assume (
                  { is_equal ? EQ_EXPR : NE_EXPR, *sums[0], *sums[1] });
            next (std::move (assuming),
                  verdict::constant (is_equal == (code == EQ_EXPR)));
          }
      return;
    }
  if (is_equality)
    {
      way.assume ({ NE_EXPR, *sums[0], *sums[1] });
      return next (std::move (way), if_unequal);
    }
  for (const bool holds : { true, false })
    {
      const tree_code fact
          = holds ? code : invert_tree_comparison (code, false);
      const bool ascends = fact == LT_EXPR || fact == LE_EXPR;
      round assuming = way;
      assuming.assume ({ ascends ? fact : swap_tree_comparison (fact),
                         *sums[ascends ? 0 : 1], *sums[ascends ? 1 : 0],
                         TYPE_SIGN (type) });
      next (std::move (assuming), verdict::constant (holds));
    }
}

void
walker::take_each_state (const round &way, gswitch *stmt, const linear &state)
{
  for (unsigned i = 0; i < gimple_switch_num_labels (stmt) && m_budget > 0; ++i)
    if (const std::vector<assumption> facts = reaching_label (stmt, i, state);
        facts.size () <= tuning::most_premises)
      {
        round assuming = way;
        for (const assumption &fact : facts)
          assuming.assume (fact);
        cross (std::move (assuming), gimple_switch_edge (cfun, stmt, i));
      }
}

void
walker::branch (round way, gimple *stmt)
{
  ssa_op_iter i;
  tree operand = NULL_TREE;
  FOR_EACH_SSA_TREE_OPERAND (operand, stmt, i, SSA_OP_USE)
    if (std::get_if<shared_per_byte> (way.names.find (operand)) != nullptr)
      m_found.byte_tests.insert (stmt);

  const auto take = [this] (round narrower, edge e, const byte_set &bytes) {
    narrower.bytes = bytes;
    cross (std::move (narrower), e);
  };
  if (auto *multiway = dyn_cast<gswitch *> (stmt))
    {
      if (const auto state = sum_of (way, gimple_switch_index (multiway));
          state && is_state (way, *state) && m_by_state)
        return take_each_state (way, multiway, *state);
      const per_byte *index = bytes_of (way, gimple_switch_index (multiway));
      if (index == nullptr)
        return give_up (way.bytes, other_branch);
      give_up (way.bytes & ~index->known, other_branch);
      for (const auto &[e, bytes] : divide (multiway, *index, way.bytes))
        if (way.may_cross (e, m_nest))
          take (way, e, bytes);
      return;
    }
  decide (std::move (way),
          { gimple_cond_code (stmt), gimple_cond_lhs (stmt),
            gimple_cond_rhs (stmt) },
          [&] (round decided, const verdict &outcome) {
            const byte_set &holds = outcome.holds;
            const byte_set known = decided.bytes & outcome.known;
            const std::array sides{ known & ~holds, known & holds };
            give_up (decided.bytes & ~outcome.known, other_branch);
            std::array<edge, 2> edges{};
            extract_true_false_edges_from_block (gimple_bb (stmt), &edges[1],
                                                 edges.data ());
            const int wider = sides[1].count () > sides[0].count () ? 1 : 0;
            const int narrower = 1 - wider;
            if (sides[narrower].any ())
              take (decided, edges[wider], sides[wider]);
            if (const int last = sides[narrower].any () ? narrower : wider;
                sides[last].any ())
              take (std::move (decided), edges[last], sides[last]);
          });
}

void
walker::cross (round way, edge e)
{
  if (!way.may_cross (e, m_nest))
    return;
  if (way.edges.size () == tuning::most_edges_in_round)
    return give_up (way.bytes, too_long);
  way.edges.push_back (e);

  // The PHIs of a block take their values all at once.
  std::vector<std::pair<tree, symbol>> merged;
  for (gphi_iterator at = gsi_start_phis (e->dest); !gsi_end_p (at);
       gsi_next (&at))
    if (tree name = gimple_phi_result (at.phi ()); !virtual_operand_p (name))
      merged.emplace_back (
          name, value_of (way, PHI_ARG_DEF_FROM_EDGE (at.phi (), e)));
  m_budget -= static_cast<int> (merged.size ());
  for (auto &[name, value] : merged)
    way.names.add (name, std::move (value));
  proceed (std::move (way), e->dest, gsi_start_bb (e->dest));
}

void
walker::assign_outcome (round way, gassign *test)
{
  const std::size_t earlier = way.assumptions.size ();
  decide (std::move (way),
          { gimple_assign_rhs_code (test), gimple_assign_rhs1 (test),
            gimple_assign_rhs2 (test) },
          [&] (round decided, const verdict &outcome) {
            if (decided.assumptions.size () > earlier)
              decided.assumptions.back ().is_combined = true;
            decided.set (gimple_assign_lhs (test), outcome.as_number ());
            proceed_after (std::move (decided), test);
          });
}

void
walker::proceed (round way, basic_block block, gimple_stmt_iterator at)
{
  for (; !gsi_end_p (at); gsi_next (&at))
    {
      gimple *stmt = gsi_stmt (at);
      if (stmt == m_load)
        {
          way.next_address
              = m_sums.address_of (gimple_assign_rhs1 (stmt), sums_in (way));
          return m_found.rounds.push_back (std::move (way));
        }
      if (is_gimple_debug (stmt) || is_a<glabel *> (stmt) || gimple_nop_p (stmt)
          || gimple_code (stmt) == GIMPLE_PREDICT)
        continue;
      ++way.statements;
      if (--m_budget < 0)
        return give_up (way.bytes, too_long);
      if (gimple_has_volatile_ops (stmt))
        return give_up (way.bytes, "it uses a volatile object");
      if (stmt_could_throw_p (cfun, stmt) && !is_gimple_call (stmt))
        return give_up (way.bytes, "it may throw");
      if (is_a<gcond *> (stmt) || is_a<gswitch *> (stmt))
        return branch (std::move (way), stmt);
      auto *assignment = dyn_cast<gassign *> (stmt);
      if (assignment == nullptr)
        return give_up (way.bytes, has_call);

      tree name = gimple_assign_lhs (stmt);
      const tree_code code = gimple_assign_rhs_code (stmt);
      if (TREE_CODE (name) != SSA_NAME)
        {
          if (!add_store (way, assignment))
            return give_up (
                way.bytes,
                "it stores more than a cursor or a copy of the byte");
        }
      else if (gimple_could_trap_p_1 (stmt, false, false))
        return give_up (way.bytes, "its arithmetic may trap");
      else if (TREE_CODE_CLASS (code) == tcc_comparison
               && is_word (TREE_TYPE (name))
               && TYPE_UNSIGNED (TREE_TYPE (name)))
        return assign_outcome (std::move (way), assignment);
      else
        assign (way, assignment);
    }
  if (single_succ_p (block))
    cross (std::move (way), single_succ_edge (block));
}

void
walker::proceed_after (round way, gimple *stmt)
{
  gimple_stmt_iterator next = gsi_for_stmt (stmt);
  gsi_next (&next);
  proceed (std::move (way), gimple_bb (stmt), next);
}

void
walker::give_up (const byte_set &bytes, const char *obstacle)
{
  if (bytes.count () > m_most_given_up)
    {
      m_most_given_up = bytes.count ();
      m_found.obstacle = obstacle;
    }
}

} // namespace

survey
follow_rounds (gassign *load, const linear &address, algebra &sums,
               const std::optional<mirror> &supposed, bool by_state)
{
  return walker (load, address, sums, supposed, by_state).run ();
}

} // namespace switchlower::loops
