#include "gcc/switch/families.h"

#include "gcc/analysis/uses.h"
#include "gcc/support/keys.h"
#include "gcc/support/tables.h"
#include "gcc/switch/arm_match.h"
#include "gcc/switch/structs.h"

namespace switchlower
{
namespace
{

// Bounds on the work that an arm may take.
constexpr std::size_t most_rivals = 8;
constexpr std::size_t most_hosts = 2;

struct group
{
  // The first is the model.
  std::vector<arm_id> arms;
  std::vector<arm_match> matches;
};

using shape_list = std::vector<std::optional<arm_shape>>;

std::vector<group>
group_equal_shapes (const shape_list &shapes, const machine &cpu)
{
  std::vector<group> groups;
  std::unordered_map<hashval_t, std::vector<std::size_t>> by_hash;
  for (arm_id arm = 0; arm < shapes.size (); ++arm)
    {
      if (!shapes[arm])
        continue;
      const auto joins = [&] (std::size_t number) {
        group &g = groups[number];
        const arm_id model = g.arms.empty () ? arm : g.arms.front ();
        auto match = match_shape (*shapes[model], *shapes[arm], cpu);
        if (match)
          {
            g.arms.push_back (arm);
            g.matches.push_back (std::move (*match));
          }
        return match.has_value ();
      };
      std::vector<std::size_t> &rivals = by_hash[shapes[arm]->hash];
      if (std::any_of (rivals.begin (), rivals.end (), joins))
        continue;
      groups.emplace_back ();
      if (!joins (groups.size () - 1))
        groups.pop_back ();
      else if (rivals.size () < most_rivals)
        rivals.push_back (groups.size () - 1);
    }
  return groups;
}

// Lets the largest groups take in those whose arms do only part of their work.
void
absorb_shorter (std::vector<group> &groups, const shape_list &shapes,
                const machine &cpu)
{
  const auto length = [&] (const group &g) {
    return shapes[g.arms.front ()]->statements.size ();
  };
  std::stable_sort (groups.begin (), groups.end (),
                    [&] (const group &a, const group &b) {
                      return std::pair (a.arms.size (), length (a))
                             > std::pair (b.arms.size (), length (b));
                    });
  for (std::size_t h = 0; h < std::min (most_hosts, groups.size ()); ++h)
    for (std::size_t g = h + 1; g < groups.size () && !groups[h].arms.empty ();
         ++g)
      {
        group &host = groups[h];
        group &guest = groups[g];
        if (guest.arms.empty () || length (guest) >= length (host))
          continue;
        std::vector<arm_match> matches;
        for (const arm_id arm : guest.arms)
          if (auto match
              = match_shape (*shapes[host.arms.front ()], *shapes[arm], cpu))
            matches.push_back (std::move (*match));
        if (matches.size () < guest.arms.size ())
          continue;
        host.arms.insert (host.arms.end (), guest.arms.begin (),
                          guest.arms.end ());
        host.matches.insert (host.matches.end (), matches.begin (),
                             matches.end ());
        guest = {};
      }
}

tree
name_given (const hole &h)
{
  return h.result != NULL_TREE && TREE_CODE (h.result) == SSA_NAME ? h.result
                                                                   : NULL_TREE;
}

// Whether H is a PHI's choice between so few constants that GCC may use each.
bool
is_few_constants (const group &g, const hole &h)
{
  constexpr std::size_t few = 8;
  return g.arms.size () <= few && h.stmt == nullptr;
}

// GCC works out the lengths of a few literals through a PHI, but not a table.
bool
hides_string_lengths (const group &g, const hole &h)
{
  return is_few_constants (g, h) && POINTER_TYPE_P (TREE_TYPE (h.result))
         && reaches_builtin (h.result);
}

// How much longer H takes with a looked-up factor than with FACTOR, if it
// multiplies a value that goes round a loop.  GCC shifts and adds instead.
double
carried_delay (const hole &h, tree factor, const machine &cpu)
{
  if (h.stmt == nullptr || !is_gimple_assign (h.stmt)
      || gimple_assign_rhs_code (h.stmt) != MULT_EXPR || !cpu.multiply
      || !tree_fits_uhwi_p (factor)
      || !comes_back_as (h.result, gimple_assign_rhs1 (h.stmt)))
    return 0;
  const int steps = popcount_hwi (tree_to_uhwi (factor) >> 1);
  return std::max (0.0, cpu.multiply->latency - steps * cpu.arithmetic.latency);
}

// Adds the constants in position NUMBER of each match as a column.
void
add_column (switch_site &site, const group &g, std::size_t number)
{
  tree type = TREE_TYPE (g.matches.front ().constants[number]);
  const bool is_integer = std::all_of (
      g.matches.begin (), g.matches.end (), [&] (const arm_match &m) {
        return TREE_CODE (m.constants[number]) == INTEGER_CST;
      });
  const HOST_WIDE_INT bits = VECTOR_TYPE_P (type)
                                 ? int_size_in_bytes (type) * BITS_PER_UNIT
                                 : TYPE_PRECISION (type);
  const column added{ is_integer              ? column::kind::integer
                      : POINTER_TYPE_P (type) ? column::kind::address
                                              : column::kind::real,
                      bits <= 32   ? 32U
                      : bits <= 64 ? 64U
                                   : 128U };
  site.problem.families.back ().columns.push_back (added);
  std::vector<tree> &numbered = site.models.back ().numbered.emplace_back ();
  hash_map<tree_operand_hash, std::uint64_t> numbers;
  for (std::size_t i = 0; i < g.arms.size (); ++i)
    {
      tree constant = g.matches[i].constants[number];
      if (!is_integer && numbers.get (constant) == nullptr)
        {
          numbers.put (constant, numbered.size ());
          numbered.push_back (constant);
        }
      site.problem.arms[g.arms[i]].operands.push_back (
          is_integer
              ? static_cast<std::uint64_t> (pattern_of (constant, added.bits))
              : *numbers.get (constant));
    }
}

void
add_family (switch_site &site, const group &g, arm_shape model,
            const gimple *branch, tree index, const machine &cpu, bool insisted)
{
  std::vector<std::size_t> differing;
  std::vector<hole> holes;
  for (std::size_t i = 0; i < model.holes.size (); ++i)
    if (std::any_of (g.matches.begin (), g.matches.end (),
                     [&] (const arm_match &m) {
                       return !operand_equal_p (m.constants[i],
                                                model.holes[i].constant, 0)
                              || std::count (m.other_fields.begin (),
                                             m.other_fields.end (), i)
                                     > 0;
                     }))
      {
        differing.push_back (i);
        holes.push_back (model.holes[i]);
      }
  if (!insisted
      && std::any_of (holes.begin (), holes.end (), [&] (const hole &h) {
           return hides_string_lengths (g, h);
         }))
    {
      site.misses.push_back (
          { "the arms give strings whose lengths GCC can use, and a lookup "
            "would hide",
            "have each arm give its string's length too" });
      return;
    }

  // A copy branches on its size, so a lookup would only move the wrong guess.
  if (!insisted
      && std::any_of (holes.begin (), holes.end (), [&] (const hole &h) {
           return is_few_constants (g, h) && is_block_size (h.result);
         }))
    return;

  const auto id = static_cast<family_id> (site.problem.families.size ());
  const auto work = std::count_if (model.statements.begin (),
                                   model.statements.end (), [] (gimple *stmt) {
                                     return !gimple_assign_single_p (stmt)
                                            || gimple_vuse (stmt) != NULL_TREE;
                                   });
  family &added = site.problem.families.emplace_back ();
  added.statements = static_cast<unsigned> (work);
  for (const hole &h : holes)
    if (tree name = name_given (h))
      {
        const bool in_loop = site.problem.loop.in_loop ();
        added.gives_state
            |= in_loop && h.stmt == nullptr && is_next_state (name);
        added.feeds_index
            |= (in_loop && feeds (name, branch)) || steps_cursor (name, index);
      }
  for (std::size_t i = 0; i < g.arms.size (); ++i)
    {
      site.problem.arms[g.arms[i]] = { id, {}, g.matches[i].surplus_cycles };
      if (g.arms[i] == site.problem.default_arm)
        for (const std::size_t number : differing)
          site.problem.default_delay += carried_delay (
              model.holes[number], g.matches[i].constants[number], cpu);
    }
  model.holes = std::move (holes);
  site.models.push_back ({ std::move (model), {} });
  for (const std::size_t number : differing)
    add_column (site, g, number);
}

bool
gives_outside_address (const std::optional<arm_shape> &shape)
{
  if (!shape || !shape->statements.empty () || shape->exit == nullptr)
    return false;
  for (auto i = gsi_start_phis (shape->exit->dest); !gsi_end_p (i);
       gsi_next (&i))
    if (tree given = PHI_ARG_DEF_FROM_EDGE (i.phi (), shape->exit);
        is_gimple_ip_invariant (given) && TREE_CODE (given) == ADDR_EXPR
        && !address_fits_table (given, true))
      return true;
  return false;
}

void
gather_merged (const node &from, std::set<const node *> &seen,
               std::set<family_id> &merged)
{
  if (const auto *merge = std::get_if<merge_node> (&from.action))
    merged.insert (merge->family);
  for (const node *child : children (from))
    if (seen.insert (child).second)
      gather_merged (*child, seen, merged);
}

// Whether the arms of family ID have the same constants in every column.
bool
all_agree (const switch_problem &problem, family_id id)
{
  std::set<std::vector<std::uint64_t>> rows;
  for (const arm &each : problem.arms)
    if (each.family == id)
      rows.insert (each.operands);
  return rows.size () == 1;
}

// An arm that stays apart has to load its reals and vectors too.
void
credit_own_loads (switch_problem &problem, const machine &cpu)
{
  const double load
      = cpu.load.cycles + (problem.loop.in_loop () ? 0 : cpu.cold_load_cycles);
  for (arm &each : problem.arms)
    if (each.family && problem.families[*each.family].statements > 0)
      for (const column &c : problem.families[*each.family].columns)
        each.surplus_cycles -= c.holds == column::kind::real ? load : 0;
}

} // namespace

void
report_shared_arms (const switch_site &site, const node &root)
{
  std::set<const node *> seen;
  std::set<family_id> merged;
  gather_merged (root, seen, merged);
  std::set<std::string> remarks;
  for (const family_id id : merged)
    for (const hole &h : site.models[id].shape.holes)
      if (h.field != NULL_TREE)
        remarks.insert (
            all_agree (site.problem, id)
                ? "arms that do the same to the same bytes share one copy"
                : "arms that differ in a field share one access");
      else if (TREE_CODE (h.constant) == VECTOR_CST || is_joined_store (h.stmt))
        remarks.insert ("arms that fill a struct load it from a table");
  for (const std::string &remark : remarks)
    dump_printf_loc (MSG_OPTIMIZED_LOCATIONS, dump_user_location_t (site.stmt),
                     "switch: %s\n", remark.c_str ());
}

void
find_families (switch_site &site, const machine &cpu, const settings &options)
{
  find_families (site, site.stmt, gimple_switch_index (site.stmt), cpu,
                 options);
}

void
find_families (switch_site &site, const gimple *branch, tree index,
               const machine &cpu, const settings &options)
{
  const bool insisted
      = options.forces (lowering::lookup) || options.forces (lowering::merge);
  shape_list shapes;
  shapes.reserve (site.entries.size ());
  for (edge entry : site.entries)
    shapes.push_back (entry != nullptr ? read_shape (entry, cpu, options)
                                       : std::nullopt);
  std::vector<group> groups = group_equal_shapes (shapes, cpu);
  absorb_shorter (groups, shapes, cpu);
  for (const group &g : groups)
    if (g.arms.size () > 1)
      add_family (site, g, *shapes[g.arms.front ()], branch, index, cpu,
                  insisted);
  credit_own_loads (site.problem, cpu);

  if (flag_pic != 0
      && std::count_if (shapes.begin (), shapes.end (), gives_outside_address)
             > 2)
    site.misses.push_back (
        { "the arms give addresses that a table could hold only with dynamic "
          "relocations; static or hidden symbols need none",
          "make what they point to static, or give it hidden visibility" });
}

} // namespace switchlower
