#include "core/cost/tuning.h"

#include "gcc/switch/two_keys.h"

#include "gcc/analysis/uses.h"
#include "gcc/support/keys.h"

namespace switchlower
{
namespace
{

// Effort: the arms of one site seldom test more integers than this.
constexpr std::size_t most_second_keys = 4;

// Effort: a key is seldom more than a field that is loaded, shifted and masked.
constexpr int deepest_recipe = 3;

// How a block works out a name from what is known at the start: the expression
// of each step, and the name's own last.
using recipe = std::vector<tree>;

struct second_key
{
  tree name;
  // Empty unless each of TESTS works it out for itself.
  recipe steps;
  std::set<basic_block> tests;
};

bool
is_same (tree a, tree b)
{
  return types_compatible_p (TREE_TYPE (a), TREE_TYPE (b))
         && operand_equal_p (a, b, 0);
}

// Adds to STEPS what STMT gives, or returns false.
bool
add_steps (gimple *stmt, const traced_site &site, recipe &steps, int depth = 0)
{
  const auto *step = dyn_cast<gassign *> (stmt);
  if (step == nullptr || depth == deepest_recipe)
    return false;
  const gimple_rhs_class form = gimple_assign_rhs_class (step);
  const bool loads = gimple_assign_load_p (step);
  if (!loads && form != GIMPLE_UNARY_RHS && form != GIMPLE_BINARY_RHS)
    return false;
  bool is_known = true;
  const auto at_start = [&] (tree name) {
    gimple *source = SSA_NAME_DEF_STMT (name);
    if (site.precedes_start (name) && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name))
      return name;
    is_known = is_known && !loads && gimple_bb (source) == gimple_bb (stmt)
               && add_steps (source, site, steps, depth + 1);
    return is_known ? steps.back () : name;
  };
  const auto operand = [&] (tree t) {
    return TREE_CODE (t) == SSA_NAME ? at_start (t)
                                     : with_names_replaced (t, at_start);
  };
  const tree_code code = gimple_assign_rhs_code (step);
  tree type = TREE_TYPE (gimple_assign_lhs (step));
  tree left = operand (gimple_assign_rhs1 (step));
  steps.push_back (
      loads ? left
      : form == GIMPLE_UNARY_RHS
          ? build1 (code, type, left)
          : build2 (code, type, left, operand (gimple_assign_rhs2 (step))));
  return is_known;
}

// What BLOCK tests, if that can be had at the start of FIRST as well.
std::optional<second_key>
second_key_of (basic_block block, const traced_site &first)
{
  second_key found{ key_of (block), {}, { block } };
  if (found.name == NULL_TREE || found.name == first.key || is_lopsided (block))
    return {};
  for (auto i = gsi_start_nondebug_after_labels_bb (block);
       gsi_stmt (i) != last_statement (block); gsi_next_nondebug (&i))
    if (!only_computes (gsi_stmt (i)))
      return {};
  gimple *source = SSA_NAME_DEF_STMT (found.name);
  if (first.precedes_start (found.name)
      || (gimple_bb (source) == block
          && add_steps (source, first, found.steps)))
    return found;
  return {};
}

void
count_in (std::vector<second_key> &keys, const second_key &found)
{
  const auto same = std::find_if (
      keys.begin (), keys.end (), [&] (const second_key &known) {
        return found.steps.empty () || known.steps.empty ()
                   ? known.name == found.name
                   : is_same (known.steps.back (), found.steps.back ());
      });
  if (same != keys.end ())
    same->tests.insert (found.tests.begin (), found.tests.end ());
  else if (keys.size () < most_second_keys)
    keys.push_back (found);
}

// The integer that most of the ways out of the tests of FIRST go on to test, if
// two do.
std::optional<second_key>
find_second_key (const traced_site &first, std::set<basic_block> &tried)
{
  std::vector<second_key> keys;
  for (std::vector<basic_block> open{ first.start.block () }; !open.empty ();)
    {
      basic_block block = open.back ();
      open.pop_back ();
      for (edge out : block->succs)
        if (const std::optional<second_key> found
            = second_key_of (out->dest, first))
          count_in (keys, *found);
        else if (key_of (out->dest) == first.key && single_pred_p (out->dest)
                 && tried.insert (out->dest).second)
          open.push_back (out->dest);
    }
  const auto best
      = std::max_element (keys.begin (), keys.end (),
                          [] (const second_key &a, const second_key &b) {
                            return a.tests.size () < b.tests.size ();
                          });
  if (best == keys.end () || best->tests.size () < 2)
    return {};
  return *best;
}

std::vector<bool>
find_rows (const traced_site &first, const std::vector<key_run> &runs,
           const second_key &second)
{
  std::vector<bool> is_row;
  is_row.reserve (first.exits.exits.size ());
  for (const chain_exit &exit : first.exits.exits)
    is_row.push_back (second.tests.count (exit.original->dest) > 0);
  for (const key_run &run : runs)
    if (run.high - run.low >= tuning::widest_joined_key)
      is_row[run.exit] = false;
  return is_row;
}

// The window around RUNS, if it is small enough.
std::optional<key_window>
window_of (const std::vector<const key_run *> &runs)
{
  if (runs.empty ())
    return {};
  whole low = runs.front ()->low;
  whole high = low;
  for (const key_run *run : runs)
    {
      low = std::min (low, run->low);
      high = std::max (high, run->high);
    }
  // One more row or column saves a subtraction.
  if (low == 1)
    low = 0;
  if (high - low >= tuning::widest_joined_key)
    return {};
  return key_window{ low, high - low + 1 };
}

// Where the values of the second key go for one value of the first.
struct row
{
  whole number;
  std::vector<key_run> runs;

  const key_run &
  widest () const
  {
    return *std::max_element (runs.begin (), runs.end (),
                              [] (const key_run &a, const key_run &b) {
                                return a.high - a.low < b.high - b.low;
                              });
  }

  // The runs that do not go where most values do.
  void
  add_cases (std::vector<const key_run *> &cases) const
  {
    const std::size_t usual = widest ().exit;
    for (const key_run &run : runs)
      if (run.exit != usual)
        cases.push_back (&run);
  }
};

// One row for each value in ENTRIES, or none at all.
std::vector<row>
trace_rows (traced_site &site, const traced_site &first,
            const std::vector<const key_run *> &entries, const recipe &steps)
{
  // A trace passes no store, so a load gives the same all along it.
  const auto from_recipe = [&] (gimple *stmt) -> tree {
    recipe own;
    if (steps.empty () || !add_steps (stmt, site, own))
      return {};
    const auto same
        = std::find_if (steps.begin (), steps.end (), [&] (tree step) {
            return is_same (step, own.back ());
          });
    if (same == steps.end ())
      return {};
    return same + 1 == steps.end () ? site.key : *same;
  };
  std::vector<row> rows;
  for (const key_run *entry : entries)
    for (whole number = entry->low; number <= entry->high; ++number)
      {
        basic_block test = first.exits.exits[entry->exit].original->dest;
        std::vector<key_run> runs
            = sweep_keys (site, { first.key, number, from_recipe });
        // Only then does the source work out the key for this row too.
        if (runs.empty ()
            || std::none_of (runs[0].turns.begin (), runs[0].turns.end (),
                             [&] (edge turn) { return turn->src == test; }))
          return {};
        std::vector<const key_run *> cases;
        rows.emplace_back (row{ number, std::move (runs) }).add_cases (cases);
        if (!cases.empty () && !window_of (cases))
          return {};
      }
  return rows;
}

std::optional<key_window>
columns_of (const std::vector<row> &rows)
{
  std::vector<const key_run *> cases;
  for (const row &each : rows)
    each.add_cases (cases);
  return window_of (cases);
}

std::vector<key_run>
cells_of (const std::vector<row> &rows, const key_window &down,
          const key_window &across)
{
  std::vector<key_run> cells;
  for (const row &each : rows)
    {
      const whole start = (each.number - down.low) * (across.count + 1);
      for (key_run run : each.runs)
        {
          run.low = start + std::max<whole> (run.low - across.low, 0);
          run.high = start + std::min (run.high - across.low, across.count - 1);
          if (run.low <= run.high)
            cells.push_back (std::move (run));
        }
      key_run &others = cells.emplace_back (each.widest ());
      others.low = others.high = start + across.count;
    }
  assign_shares (cells);
  return cells;
}

// Branches let a loop run ahead of a key that comes from their own result, and
// jump threading may remove them.
bool
comes_round (const traced_site &first, const traced_site &joined,
             const second_key &second)
{
  for (tree name : { first.key, second.name })
    if (is_a<gphi *> (SSA_NAME_DEF_STMT (name)) && is_next_state (name))
      return true;
  std::set<tree> results;
  for (const chain_exit &exit : joined.exits.exits)
    for (tree name : receivers (exit))
      results.insert (name);
  const gimple *inner = last_statement (*std::min_element (
      second.tests.begin (), second.tests.end (),
      [] (basic_block a, basic_block b) { return a->index < b->index; }));
  return std::any_of (results.begin (), results.end (), [&] (tree name) {
    return steps_cursor (name, first.key) || steps_cursor (name, second.name)
           || (read_loop (first.start.block ()).in_loop ()
               && (feeds (name, first.start.stmt) || feeds (name, inner)));
  });
}

// What `cell_number' computes, for its price.  GCC multiplies by a small
// constant with a shift and a sum.
value
packing_of (const key_window &down, const key_window &across)
{
  const auto from = [] (const key_window &window) {
    return binary (opcode::subtract, index_value (32),
                   static_cast<std::uint32_t> (window.low));
  };
  return binary (
      opcode::add, binary (opcode::shift_left, from (down), 1),
      binary (opcode::minimum, from (across), static_cast<key> (across.count)));
}

std::optional<key_pair>
join_keys (traced_site &first, const second_key &second, long &effort,
           std::list<traced_site> &sites)
{
  std::vector<key_run> runs = sweep_keys (first);
  std::vector<bool> is_row = find_rows (first, runs, second);
  std::vector<const key_run *> entries;
  for (const key_run &run : runs)
    if (is_row[run.exit])
      entries.push_back (&run);
  const std::optional<key_window> down = window_of (entries);
  if (!down || entries.size () < 2)
    return {};

  traced_site &site
      = sites.emplace_back (first.start, second.name, nullptr, effort);
  const std::vector<row> rows = trace_rows (site, first, entries, second.steps);
  const std::optional<key_window> across = columns_of (rows);
  if (!across || comes_round (first, site, second))
    return {};
  const gimple *test = first.start.stmt;
  return key_pair{ first,
                   std::move (runs),
                   std::move (is_row),
                   second.steps.empty () ? second.name : second.steps.back (),
                   *down,
                   *across,
                   { site, cells_of (rows, *down, *across), lowering::two_keys,
                     test, gimple_location (test),
                     "choice of " + std::to_string (site.exits.exits.size ())
                         + " ways by two integers",
                     packing_of (*down, *across) } };
}

// The first key is that of a row here.
tree
cell_number (builder &code, const key_pair &pair, tree second)
{
  const auto from = [&] (tree number, const key_window &window) {
    tree type
        = integer_type (TYPE_PRECISION (TREE_TYPE (number)) <= 32 ? 32 : 64);
    return code.operate (MINUS_EXPR, code.convert (type, number),
                         constant_of (type, static_cast<key> (window.low)));
  };
  const auto last_column = static_cast<std::uint64_t> (pair.columns.count);
  tree type = integer_type (32);
  tree down = code.convert (type, from (pair.first.key, pair.rows));
  tree across = code.convert (
      type, code.operate (MIN_EXPR, from (second, pair.columns), last_column));
  tree cell = code.operate (
      PLUS_EXPR, code.operate (MULT_EXPR, down, last_column + 1), across);
  if (TREE_CODE (cell) == SSA_NAME)
    promise_range (
        cell, wi::zero (32),
        wi::uhwi (static_cast<std::uint64_t> (pair.joined.runs.back ().high),
                  32));
  return cell;
}

void
emit_cells (builder &code, const key_pair &pair)
{
  const traced_site &site = pair.joined.site;
  tree second = code.compute (pair.second);
  const auto as_it_is_here
      = [&] (tree name) { return name == site.key ? second : name; };
  emit_switch (code, site, pair.joined.runs, cell_number (code, pair, second),
               [&] (std::size_t number) {
                 chain_exit exit = site.exits.exits[number];
                 for (std::vector<tree> *values :
                      { &exit.phi_values, &exit.live_values })
                   for (tree &handed : *values)
                     handed = with_names_replaced (handed, as_it_is_here);
                 leave_by (code, exit);
               });
}

} // namespace

std::optional<key_pair>
read_key_pair (basic_block block, long &effort, std::list<traced_site> &sites,
               std::set<basic_block> &tried)
{
  tree first_key = key_of (block);
  if (first_key == NULL_TREE || tried.count (block) > 0 || is_lopsided (block))
    return {};
  traced_site &first = sites.emplace_back (
      trace_start{ last_statement (block) }, first_key, nullptr, effort);
  if (const std::optional<second_key> second = find_second_key (first, tried))
    return join_keys (first, *second, effort, sites);
  sites.pop_back ();
  return {};
}

void
replace_key_pair (const key_pair &pair)
{
  const traced_site &first = pair.first;
  std::vector<tree> names = pair.joined.site.names;
  names.insert (names.end (), first.names.begin (), first.names.end ());
  bypass (first.start.statement (), names, pair.joined.location,
          [&] (builder &code) {
            basic_block cells = code.new_block ();
            emit_switch (code, first, pair.first_runs, first.key,
                         [&] (std::size_t exit) {
                           if (pair.is_row[exit])
                             code.jump (cells);
                           else
                             leave_by (code, first.exits.exits[exit]);
                         });
            code.move_to (cells);
            emit_cells (code, pair);
          });
}

} // namespace switchlower
