// Many slots with few arms: read the arm's number, and switch on that.
//
//   class = classes[slot];  then any plan for class

#include "core/search/tables/reading.h"

#include <algorithm>
#include <unordered_map>

namespace switchlower
{

void
propose_class_map (search &s, const slots &input, contest &best)
{
  const region &live = input.live;
  if (!s.allows (live, lowering::class_map) || !input.may_load)
    return;
  std::unordered_map<arm_id, std::uint64_t> class_of;
  std::vector<piece> classes;
  for (const piece &p : live.pieces)
    {
      const auto [found, is_new]
          = class_of.try_emplace (p.arm, classes.size ());
      if (is_new)
        classes.push_back ({ 0, 0, p.arm });
      classes[found->second].weight += p.weight;
      classes[found->second].arm_bytes += p.arm_bytes;
    }
  // Two arms are a membership test, and with one slot each there is nothing
  // to gain unless the map gathers a family that the slots scatter.
  const bool shrinks
      = static_cast<double> (classes.size ())
        <= tuning::classes_per_slot * static_cast<double> (input.count);
  if (classes.size () < 3
      || !(shrinks || s.options.forces (lowering::class_map)))
    return;

  const cost least{ live.weight () * s.model.cpu ().load.cycles,
                    static_cast<double> (std::min<std::uint64_t> (
                        input.count, live.pieces.size ()))
                        / 2 };
  if (s.floor (live) + s.model.score (least) >= best.bound ())
    return;

  // The default comes first and each family's arms together, so that one
  // comparison can pick out either.
  const auto order = [&] (const piece &p) {
    return std::pair (p.arm != s.problem.default_arm, s.merges_into (p.arm));
  };
  std::stable_sort (
      classes.begin (), classes.end (),
      [&] (const piece &a, const piece &b) { return order (a) < order (b); });
  for (std::size_t i = 0; i < classes.size (); ++i)
    classes[i].low = classes[i].high = class_of[classes[i].arm] = i;

  const auto number = read_by_slot (
      s, input, { column{}, lowering::class_map, lowering::packed },
      [&] (arm_id arm) { return class_of[arm]; });
  if (!number)
    return;
  const cost price = s.model.compute (number->result, { live.subject })
                         .weighted (live.weight ());
  region numbered = live.renumbered (number->result, std::move (classes));
  numbered.barred
      |= { lowering::class_map, lowering::hash,       lowering::stride,
           lowering::rebase,    lowering::single_bit, lowering::pages,
           lowering::rank };
  if (const auto rest
      = s.solve (numbered, best.bound () - s.model.score (price)))
    best.offer (
        { rest->root, rest->price + price,
          rest->uses | number->uses | lowering_set{ lowering::class_map } });
}

} // namespace switchlower
