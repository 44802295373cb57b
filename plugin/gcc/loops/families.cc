#include "core/cost/tuning.h"

#include "gcc/loops/families.h"

namespace switchlower::loops
{
namespace
{

// An option that the loop tests often makes no difference to a run.
bool
join_a_pair (std::vector<family> &families, const gimple *load)
{
  for (auto a = families.begin (); a != families.end (); ++a)
    for (auto b = std::next (a); b != families.end (); ++b)
      if (a->bytes == b->bytes)
        if (std::optional<stride> both = either (a->effect, b->effect, load))
          {
            a->effect = std::move (*both);
            a->rounds.insert (a->rounds.end (), b->rounds.begin (),
                              b->rounds.end ());
            families.erase (b);
            return true;
          }
  return false;
}

bool
has_stored (const round &way, std::size_t place)
{
  return !way.stores.empty () && way.stores.front ().edges <= place;
}

// The blocks on any path from a load to an edge that it dominates.
struct approach
{
  std::unordered_set<basic_block> blocks;
  bool changes_memory = false;
};

std::optional<approach>
approach_to (edge entry, gassign *load)
{
  approach found{ { entry->src } };
  for (std::vector<basic_block> pending{ entry->src }; !pending.empty ();)
    {
      if (found.blocks.size () > tuning::most_blocks_searched)
        return {};
      basic_block block = pending.back ();
      pending.pop_back ();
      const bool is_first = block == gimple_bb (load);
      for (auto at = is_first ? gsi_for_stmt (load) : gsi_start_bb (block);
           !gsi_end_p (at); gsi_next (&at))
        found.changes_memory |= gimple_vdef (gsi_stmt (at)) != NULL_TREE;
      for (edge e : block->preds)
        if (!is_first && found.blocks.insert (e->src).second)
          pending.push_back (e->src);
    }
  return found;
}

// Whether WAY tests a word in memory in one of BLOCKS.
bool
fetches_in (const round &way, const std::unordered_set<basic_block> &blocks,
            const algebra &sums)
{
  return std::any_of (
      way.assumptions.begin (), way.assumptions.end (), [&] (const auto &fact) {
        return (fact.edges == 0
                || blocks.count (way.edges[fact.edges - 1]->dest) > 0)
               && (sums.names_in (fact.low).count (NULL_TREE) > 0
                   || sums.names_in (fact.high).count (NULL_TREE) > 0);
      });
}

// Whether the source has done nothing since its load, if it is on ENTRY and the
// checks of STEPS hold there.  A check of memory may hold only because the
// source has found it to fail, and has put that right on its way.
bool
may_enter (const byte_reading &loop, const family &steps, edge entry)
{
  if (!dominated_by_p (CDI_DOMINATORS, entry->src, gimple_bb (loop.load)))
    return false;
  const std::optional<approach> ways_in = approach_to (entry, loop.load);
  const auto may_have_worked = [&] (const round *way) {
    const auto place
        = std::find (way->edges.begin (), way->edges.end (), entry);
    return (place != way->edges.end ()
            && has_stored (*way, place - way->edges.begin ()))
           || (ways_in->changes_memory
               && fetches_in (*way, ways_in->blocks, loop.sums));
  };
  return ways_in
         && std::none_of (steps.rounds.begin (), steps.rounds.end (),
                          may_have_worked);
}

} // namespace

std::variant<std::vector<family>, const char *>
find_families (byte_reading &loop, const survey &found)
{
  std::vector<family> families;
  const char *obstacle = found.obstacle != nullptr ? found.obstacle : no_step;
  std::size_t most_refused = 0;
  for (const round &way : found.rounds)
    {
      auto effect = multiply (loop, way);
      if (auto *steps = std::get_if<stride> (&effect))
        {
          auto kin = std::find_if (
              families.begin (), families.end (),
              [&] (const family &f) { return same_effect (f.effect, *steps); });
          if (kin == families.end ())
            kin = families.insert (kin, { std::move (*steps), {}, {} });
          kin->bytes |= way.bytes;
          kin->rounds.push_back (&way);
        }
      else if (way.bytes.count () > most_refused)
        {
          most_refused = way.bytes.count ();
          obstacle = std::get<const char *> (effect);
        }
    }
  if (families.empty ())
    return obstacle;
  while (loop.by_state && join_a_pair (families, loop.load))
    ;
  std::stable_sort (families.begin (), families.end (),
                    [] (const family &a, const family &b) {
                      return a.bytes.count () > b.bytes.count ();
                    });
  return families;
}

edge
find_entry (const byte_reading &loop, const survey &found, const family &steps)
{
  const round &way = *steps.rounds.front ();
  std::size_t untested = 0;
  for (const auto &[fact, is_bound] : steps.effect.checks)
    if (!is_bound && !fact.is_remote)
      untested = std::max (untested, fact.edges);
  // Past the tests of the byte too, a stop does not come here.
  edge entry = nullptr;
  for (std::size_t i = untested; i < way.edges.size () && !has_stored (way, i);
       ++i)
    if (basic_block block = way.edges[i]->src; !single_succ_p (block))
      {
        if (entry != nullptr
            && found.byte_tests.count (gsi_stmt (gsi_last_nondebug_bb (block)))
                   == 0)
          break;
        entry = way.edges[i];
      }
  return entry != nullptr && may_enter (loop, steps, entry) ? entry : nullptr;
}

} // namespace switchlower::loops
