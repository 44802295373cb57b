// A chain's blocks may hold work for its arms, so a path works a statement out
// only when a branch or an exit needs the result.  Whatever is not understood
// then ends the chain, or is computed anew at the exit.

#include "core/cost/tuning.h"

#include "gcc/analysis/uses.h"
#include "gcc/strings/path.h"

namespace switchlower::strings
{
namespace
{

using kind = held::kind;

// An inlined std::string::compare takes about 40.
constexpr int fuel_per_question = 300;
// A test that singles out more values of a byte is about a class of characters.
constexpr std::size_t most_unusual_bytes = 16;
constexpr whole unbounded = whole{ 1 } << 64;

bool
is_name (const held &value)
{
  return value.is == kind::opaque && TREE_CODE (value.base) == SSA_NAME;
}

} // namespace

// A step that fails gives back the lengths that it had ruled out, and so what
// it has seen may not hold.
bool
path::advance ()
{
  const reach before = seen;
  doubt.reset ();
  if (step ())
    return true;
  seen = before;
  return false;
}

// Round a cycle, a result that was put off would be worked out too late.  Only
// the search's own header is prepared for that.
bool
path::may_enter (basic_block block) const
{
  return is_within_site (block)
         && ((arrival ()->flags & EDGE_DFS_BACK) == 0
             || (m_site.search != nullptr && block == m_site.search->header));
}

path::result
path::merged (tree argument, basic_block block)
{
  if (m_site.search == nullptr || block != m_site.search->header)
    return peek (argument);
  m_fuel = fuel_per_question;
  const held value = evaluate (argument);
  if (is_name (value) && !m_site.precedes_start (value.base)
      && flow_bb_inside_loop_p (m_site.search, arrival ()->src))
    return {};
  return value;
}

bool
path::may_follow ()
{
  return --m_fuel >= 0;
}

bool
path::may_put_off (gimple *statement) const
{
  return can_skip (statement)
         || (m_site.search != nullptr && only_computes (statement)
             && (comparer_of (statement)
                 || gimple_call_builtin_p (statement, BUILT_IN_STRLEN)));
}

// A block without a branch is an arm's own work, unless all that it yields is
// constant, as for `return !strcmp (s, "last") ? 8 : 0', or was hoisted out of
// a later test.
bool
path::perform (gimple *statement)
{
  if (!may_put_off (statement))
    return false;
  tree name = gimple_get_lhs (statement);
  const auto users = m_in_arm ? users_of (name) : std::vector<gimple *>{};
  if (std::all_of (users.begin (), users.end (), [&] (const gimple *user) {
        return gimple_bb (user) == gimple_bb (statement);
      }))
    return true;
  m_fuel = fuel_per_question;
  const held value = evaluate (name);
  if (!is_name (value))
    return value.is != kind::rising && value.is != kind::nonzero;
  return offset_of (POINTER_TYPE_P (TREE_TYPE (name))
                        ? name
                        : loaded_address (statement),
                    statement)
      .has_value ();
}

// In `!strncmp (name, s, n) && !name[n]', the later test rules most rows out
// whatever the call gives.  This is the edge that skips it, if it does.
edge
path::way_around (basic_block block)
{
  const auto *test
      = safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_nondebug_bb (block)));
  if (block->loop_father != m_site.search || test == nullptr
      || TREE_CODE (gimple_cond_lhs (test)) != SSA_NAME
      || !comparer_of (SSA_NAME_DEF_STMT (gimple_cond_lhs (test))))
    return nullptr;
  const auto only_tests = [this] (basic_block later) {
    const std::vector<gimple *> body = statements_of (later);
    return later->loop_father == m_site.search && later != m_site.search->header
           && std::all_of (body.begin (), body.end (),
                           [this] (gimple *one) { return may_put_off (one); });
  };
  // The source need not have run the later tests, nor read what they read.
  const reach before = seen;
  m_fuel = fuel_per_question;
  for (const unsigned side : { 0, 1 })
    for (edge at = EDGE_SUCC (block, side), skip = EDGE_SUCC (block, 1 - side);
         at != nullptr && gimple_seq_empty_p (phi_nodes (at->dest));)
      {
        if (at->dest == skip->dest)
          return skip;
        at = only_tests (at->dest) && may_follow () ? trace::way_out (at->dest)
                                                    : nullptr;
        seen = before;
        doubt.reset ();
      }
  return nullptr;
}

// GCC merges tests of a byte into arithmetic, as in `c - 'a' <= 1'.  To see
// through that, each value of the next byte is tried, and those that go an
// unusual way become doubts.
edge
path::way_out (basic_block block)
{
  const auto branch_taken = [&] {
    m_fuel = fuel_per_question;
    return trace::way_out (block);
  };
  if (edge skip = way_around (block))
    {
      m_notes.has_needless_calls = true;
      return skip;
    }
  m_wants_next_byte = false;
  if (edge taken = branch_taken ();
      taken != nullptr || doubt || !m_wants_next_byte)
    return taken;

  std::vector<std::pair<edge, std::string>> ways;
  std::map<edge, std::size_t> votes;
  for (unsigned byte = 0; byte <= UCHAR_MAX; ++byte)
    {
      known.push_back (static_cast<char> (byte));
      if (m_notes.refuted.count (known) == 0)
        ++votes[ways.emplace_back (branch_taken (), known).first];
      known.pop_back ();
      m_site.spend (fuel_per_question - m_fuel);
    }
  doubt.reset ();
  for (const auto &[usual, count] : votes)
    if (usual != nullptr && count > most_unusual_bytes
        && ways.size () - count <= most_unusual_bytes)
      {
        for (const auto &[other, prefix] : ways)
          if (other != usual && !doubt)
            doubt = prefix;
        return doubt ? nullptr : usual;
      }
  return nullptr;
}

path::result
path::work_out (gimple *statement)
{
  if (const std::optional<comparer> by = comparer_of (statement))
    return compare_text (statement, *by);
  if (gimple_call_builtin_p (statement, BUILT_IN_STRLEN))
    if (const auto text = text_at (gimple_call_arg (statement, 0), unbounded,
                                   comparer::by_strcmp))
      return held{ kind::constant, static_cast<whole> (text->size () - 1) };
  if (const result value = trace::work_out (statement);
      value || !is_gimple_assign (statement))
    return value;
  if (gimple_assign_load_p (statement))
    {
      const result byte = load_literal (statement);
      return byte ? byte : load_text (statement);
    }

  const tree_code code = gimple_assign_rhs_code (statement);
  tree left = gimple_assign_rhs1 (statement);
  // One side may settle a test, as in `flag & !strcmp (s, "a")'.
  if ((code == BIT_AND_EXPR || code == BIT_IOR_EXPR)
      && TREE_CODE (TREE_TYPE (left)) == BOOLEAN_TYPE
      && TYPE_PRECISION (TREE_TYPE (left)) == 1)
    for (tree side : { left, gimple_assign_rhs2 (statement) })
      if (const held value = evaluate (side);
          value.is == kind::constant
          && (value.number == 0) == (code == BIT_AND_EXPR))
        return value;
  return {};
}

tree
path::handed_over (tree operand)
{
  m_in_arm = true;
  m_fuel = fuel_per_question;
  return rebuild (operand);
}

tree
path::rebuild (tree operand)
{
  bool is_whole = true;
  tree formula = with_names_replaced (operand, [&] (tree name) {
    tree part = is_whole ? rebuild_name (name) : NULL_TREE;
    is_whole = part != NULL_TREE;
    return is_whole ? part : name;
  });
  return is_whole ? formula : NULL_TREE;
}

tree
path::rebuild_name (tree name)
{
  if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name))
    return NULL_TREE;
  if (m_site.precedes_start (name))
    return name;
  if (!may_follow ())
    return NULL_TREE;
  gimple *definition = SSA_NAME_DEF_STMT (name);
  auto *merge = dyn_cast<gphi *> (definition);
  // Before any path is taken, any one way to name the subject will do.
  if (merge != nullptr && m_notes.subject == NULL_TREE)
    return starts_loop (merge) ? NULL_TREE
                               : rebuild (gimple_phi_arg_def (merge, 0));
  if (const result value = merge != nullptr ? peek (name)
                           : m_notes.subject != NULL_TREE
                               ? work_out (definition)
                               : result{};
      value && value->is != kind::nonzero)
    return value->is == kind::opaque ? rebuild (value->base)
                                     : expression (*value, TREE_TYPE (name));

  if (is_gimple_assign (definition)
      && gimple_assign_rhs_class (definition) != GIMPLE_TERNARY_RHS
      && is_countable (TREE_TYPE (name)))
    return rebuild (gimple_assign_rhs_to_tree (definition));
  if (is_literal_test (definition))
    return rebuild (build_call_expr_loc_array (
        gimple_location (definition), gimple_call_fndecl (definition),
        gimple_call_num_args (definition),
        gimple_call_arg_ptr (definition, 0)));
  return NULL_TREE;
}

// How far into the subject POINTER is, provided that READER sees the subject as
// the chain does.
std::optional<std::size_t>
path::offset_of (tree pointer, const gimple *reader)
{
  if (pointer == NULL_TREE
      || (m_site.precedes_start (gimple_get_lhs (reader))
          && gimple_vuse (reader) != gimple_vuse (m_notes.anchor)))
    return std::nullopt;
  tree place = rebuild (pointer);
  return place != NULL_TREE ? distance (m_notes.subject, place) : std::nullopt;
}

std::optional<bool>
path::has_at (std::size_t offset, std::string_view bytes)
{
  if (offset > known.size ())
    return std::nullopt;
  const std::string_view rest = std::string_view (known).substr (offset);
  if (starts_with (rest, bytes) || !starts_with (bytes, rest))
    return starts_with (rest, bytes);

  const std::string prefix = known.substr (0, offset).append (bytes);
  for (std::size_t size = known.size () + 1; size <= prefix.size (); ++size)
    if (m_notes.refuted.count (std::string_view (prefix).substr (0, size)) != 0)
      return false;
  if (!doubt)
    doubt = prefix;
  return std::nullopt;
}

// What a comparison BY reads at POINTER, if that is constant.
std::optional<std::string>
path::text_at (tree pointer, whole limit, comparer by)
{
  const held place = evaluate (pointer);
  if (place.is != kind::address)
    return std::nullopt;
  std::string text;
  for (whole i = 0; i < limit; ++i)
    {
      tree byte
          = m_site.constant_at (place.base, place.number + i, char_type_node);
      if (byte == NULL_TREE || TREE_CODE (byte) != INTEGER_CST
          || text.size () == tuning::longest_literal)
        return std::nullopt;
      text.push_back (static_cast<char> (TREE_INT_CST_LOW (byte)));
      if (text.back () == '\0' && by != comparer::by_memcmp)
        break;
    }
  return text;
}

path::result
path::compare_text (gimple *call, comparer by)
{
  const std::optional<whole> limit
      = by == comparer::by_strcmp ? unbounded : pin (gimple_call_arg (call, 2));
  for (const unsigned side : { 1, 0 })
    if (const auto text
        = limit ? text_at (gimple_call_arg (call, side), *limit, by)
                : std::nullopt)
      if (const auto offset
          = offset_of (gimple_call_arg (call, 1 - side), call))
        {
          m_notes.calls[call] = std::max (m_notes.calls[call], text->size ());
          std::size_t &read
              = by == comparer::by_memcmp ? seen.readable : seen.scannable;
          read = std::max (read, *offset == 0 ? text->size () : 0);
          if (const std::optional<bool> equal = has_at (*offset, *text))
            return held{ *equal ? kind::constant : kind::nonzero };
        }
  return {};
}

// The byte of a literal that the length picks.  The source may not read past
// the literal, so what lies there can be taken for no terminator.
path::result
path::load_literal (const gimple *load)
{
  tree byte = gimple_assign_rhs1 (load);
  if (m_site.search == nullptr || m_in_arm || TREE_CODE (byte) != MEM_REF
      || TYPE_MODE (TREE_TYPE (byte)) != QImode
      || !integer_zerop (TREE_OPERAND (byte, 1))
      || TREE_CODE (TREE_OPERAND (byte, 0)) != SSA_NAME)
    return {};
  const gimple *sum = SSA_NAME_DEF_STMT (TREE_OPERAND (byte, 0));
  if (!is_gimple_assign (sum)
      || gimple_assign_rhs_code (sum) != POINTER_PLUS_EXPR)
    return {};
  const held text = evaluate (gimple_assign_rhs1 (sum));
  if (text.is != kind::address || text.number != 0
      || TREE_CODE (text.base) != STRING_CST)
    return {};
  const held index = evaluate (gimple_assign_rhs2 (sum));
  if (index.is != kind::rising)
    return {};
  if (index.number >= int_size_in_bytes (TREE_TYPE (text.base)))
    return held{ kind::nonzero };
  high = low;
  tree found = m_site.constant_at (text.base, index.number, TREE_TYPE (byte));
  return found != NULL_TREE ? peek (found) : result{};
}

path::result
path::load_text (const gimple *load)
{
  const auto offset = offset_of (loaded_address (load), load);
  if (!offset)
    return {};
  tree type = TREE_TYPE (gimple_assign_lhs (load));
  const std::size_t size = int_size_in_bytes (type);
  seen.readable = std::max (seen.readable, *offset == 0 ? size : 0);
  m_wants_next_byte |= size == 1 && *offset == known.size ();
  if (*offset + size > known.size ())
    return {};
  return peek (native_interpret_expr (
      type, reinterpret_cast<const unsigned char *> (&known[*offset]), size));
}

// A load of several bytes is known only by whether it equals a constant.
std::optional<bool>
path::compare (tree_code code, tree left, tree right)
{
  const std::optional<std::string> earlier = doubt;
  const std::optional<bool> outcome = trace::compare (code, left, right);
  const bool is_equality = code == EQ_EXPR || code == NE_EXPR;
  // Knowing that strings differ does not say which comes first.
  if (!is_equality)
    doubt = earlier;
  if (outcome || !is_equality)
    return outcome;
  for (int side = 0; side < 2; ++side, std::swap (left, right))
    if (const held loaded = peek (left); is_name (loaded))
      if (const gimple *load = SSA_NAME_DEF_STMT (loaded.base);
          const auto offset = offset_of (loaded_address (load), load))
        if (const held other = evaluate (right); other.is == kind::constant)
          {
            tree type = TREE_TYPE (loaded.base);
            std::string bytes (int_size_in_bytes (type), 0);
            native_encode_expr (expression (other, type),
                                reinterpret_cast<unsigned char *> (&bytes[0]),
                                static_cast<int> (bytes.size ()));
            if (const std::optional<bool> equal = has_at (*offset, bytes))
              return *equal == (code == EQ_EXPR);
          }
  return {};
}

} // namespace switchlower::strings
