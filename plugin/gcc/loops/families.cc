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

// Whether WAY tests a word in memory before its edge at PLACE.
bool
has_fetched (const round &way, std::size_t place, const algebra &sums)
{
  return std::any_of (
      way.assumptions.begin (), way.assumptions.end (), [&] (const auto &fact) {
        return fact.edges <= place
               && (sums.names_in (fact.low).count (NULL_TREE) > 0
                   || sums.names_in (fact.high).count (NULL_TREE) > 0);
      });
}

// Whether the source has done nothing since its load, if it is on ENTRY and the
// checks of STEPS hold there.  Where other ways join, they may have changed the
// memory that the checks see.
bool
may_enter (const byte_reading &loop, const family &steps, edge entry)
{
  basic_block first = gimple_bb (loop.load);
  if (!dominated_by_p (CDI_DOMINATORS, entry->src, first))
    return false;
  basic_block join = entry->src;
  while (join != first && single_pred_p (join))
    join = single_pred (join);
  return std::all_of (
      steps.rounds.begin (), steps.rounds.end (), [&] (const round *way) {
        const std::size_t place
            = std::find (way->edges.begin (), way->edges.end (), entry)
              - way->edges.begin ();
        return place == way->edges.size ()
               || (!has_stored (*way, place)
                   && (join == first || !has_fetched (*way, place, loop.sums)));
      });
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
