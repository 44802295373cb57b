/* Draws one switch statement, and says what C defines it to do.  */

#include "arms.h"
#include "statements.h"

#include <algorithm>
#include <optional>

namespace switchlower::random
{
namespace
{

/* In place of an arm's number.  */
constexpr std::size_t unreachable = -1;
constexpr std::size_t no_arm = -2;

struct model
{
  index_variable variable;
  std::vector<case_range> cases;
  index_expression index;
  std::size_t default_arm = no_arm;
  std::vector<code> arms{};
  bool arms_form_loop = false; /* As in Duff's device.  */

  std::size_t
  arm_for (u128 value) const
  {
    if (!index.admits (value))
      return no_arm;
    const u128 rank = variable.type.rank (index.apply (value));
    for (const case_range &range : cases)
      if (range.low <= rank && rank <= range.high)
        return range.arm;
    return default_arm;
  }

  std::size_t
  first_arm (machine &m) const
  {
    if (index.can_stray && m.flag (default_arm == unreachable ? 0 : 20))
      return default_arm;
    return arm_for (m.variables[variable.place]);
  }

  flow
  run_from (std::size_t arm, machine &m) const
  {
    while (arm < arms.size ())
      switch (const flow ending = arms[arm].run (m))
        {
        case flow::next:
          if (++arm == arms.size () && arms_form_loop && m.flag (40))
            arm = 0;
          break;
        case flow::goto_arm:
          arm = m.target_arm;
          break;
        case flow::leave_switch:
          return flow::next;
        default:
          return ending;
        }
    return flow::next;
  }
};

code
ending (std::string source, flow how)
{
  return { std::move (source), [how] (machine &) { return how; } };
}

code
sometimes (const code &statement)
{
  return { text ("if (*t++) { ", statement.source, "} "),
           [run = statement.run] (machine &m) {
             return m.flag (30) ? run (m) : flow::next;
           } };
}

class switch_builder
{
public:
  switch_builder (function &f, const scope &around)
      : f (f), choose (f.choose), around (around), number (f.switches++),
        is_large (f.opens_large && number == 0),
        shares_index (around.outer != nullptr && choose.percent (65)),
        variable (shares_index
                      ? *around.outer
                      : random_variable (f, is_large ? large_index_bits : 1)),
        cases (is_large ? many_cases (choose, variable.type)
                        : random_cases (choose, variable.type,
                                        shares_index ? &around.outer_value
                                                     : nullptr))
  {
  }

  switch_statement build ();

private:
  void assign_arms (std::size_t count);
  std::shared_ptr<probes> choose_inputs (const model &meaning);
  std::string label (std::size_t arm) const;
  std::string case_label (const case_range &range,
                          const std::string &prefix) const;
  code goto_arm (std::size_t arm) const;
  code next_state ();
  code inner_switch (const index_variable &index, u128 typical);
  code odd_statement (u128 key);
  code aftermath (const arm_family &family);
  code random_arm (const arm_family &family, u128 key);
  std::string source_of (const model &meaning);

  function &f;
  dice &choose;
  scope around;
  std::size_t number;
  bool is_large;
  bool shares_index;
  index_variable variable;
  std::vector<case_range> cases;
  std::size_t arm_count = 0;
  /* A transaction may hold no call, so its arms only give constants.  */
  bool is_atomic = f.has.transactions && !around.in_try && !around.after_setjmp
                   && choose.percent (30);
  bool has_labels = !is_atomic && !is_large && choose.percent (8);
  u32 odd_chance = has_labels  ? 30
                   : is_atomic ? 0
                               : choose.pick ({ 0, 0, 0, is_large ? 1 : 15 });
  u32 fall_chance = choose.pick ({ 0, 0, 0, 0, 25 });
};

/* Arms run in the order of the cases, in turns, or at random.  */
void
switch_builder::assign_arms (std::size_t count)
{
  arm_count = count;
  const bool in_turns
      = is_large || count == cases.size () || choose.percent (30);
  for (std::size_t i = 0; i < cases.size (); i++)
    cases[i].arm = in_turns ? i % count : choose.below (count);
}

/* The telling values, less those that would reach __builtin_unreachable.  */
std::shared_ptr<probes>
switch_builder::choose_inputs (const model &meaning)
{
  auto inputs = std::make_shared<probes> ();
  for (const u128 value : telling_values (choose, variable.type, cases))
    if (const u128 input = meaning.index.undo (value);
        meaning.arm_for (input) != unreachable)
      inputs->values.push_back (input);
  return inputs;
}

std::string
switch_builder::label (std::size_t arm) const
{
  return text ("arm", number, "_", arm);
}

std::string
switch_builder::case_label (const case_range &range,
                            const std::string &prefix) const
{
  const integer_type &type = variable.type;
  std::string values = prefix + type.literal (type.value_at (range.low));
  if (range.high != range.low)
    values += " ... " + prefix + type.literal (type.value_at (range.high));
  return "case " + values + ": ";
}

code
switch_builder::goto_arm (std::size_t arm) const
{
  return simple ("", [arm] (machine &m) { m.target_arm = arm; })
         + ending (text ("goto ", label (arm), "; "), flow::goto_arm);
}

code
switch_builder::next_state ()
{
  const auto state = [&] {
    return variable.assign (variable.type.value_at (choose.pick (cases).low));
  };
  const code first = state ();
  return choose.percent (40) ? first + sometimes (state ()) : first;
}

/* A switch in an arm or after this one, which often has INDEX for its own.  */
code
switch_builder::inner_switch (const index_variable &index, u128 typical)
{
  scope inner = around;
  inner.is_state_machine = inner.is_interpreter = false;
  inner.depth++;
  inner.outer = &index;
  inner.outer_value = typical;
  const switch_statement nested = random_switch (f, inner);
  return nested.load + nested.dispatch;
}

/* Code after the switch that relies on its index or its result.  */
code
switch_builder::aftermath (const arm_family &family)
{
  const u128 key = variable.type.value_at (choose.pick (cases).low);
  code after = family.after;
  if (choose.percent (20))
    after = after + range_use (choose, variable, key);
  if (around.depth < 2 && choose.percent (family.result ? 15 : 4))
    after
        = (family.result ? inner_switch (*family.result, family.typical_result)
                         : inner_switch (variable, key))
          + after;
  return after;
}

/* Something that sets an arm apart from its family.  */
code
switch_builder::odd_statement (u128 key)
{
  const u32 roll = choose.below (10);
  if (has_labels && roll < 6)
    return sometimes (goto_arm (choose.below (arm_count)));
  if (around.in_try && roll < 6)
    return sometimes (
        ending (text ("raise_error (", choose.below (3), "); "), flow::thrown));
  if (around.after_setjmp && roll < 6)
    return sometimes (ending ("leave (); ", flow::long_jump));
  if (around.in_loop && roll < 3)
    return ending ("continue; ", flow::next_iteration);
  if (roll < 4)
    return sometimes (ending ("return s; ", flow::returned));
  if (roll < 7 && around.depth < 2 && cases.size () < 30)
    return inner_switch (variable, key);
  if (choose.percent (30))
    return choose.percent (50) ? range_use (choose, variable, key)
                               : next_state ();
  code effect = unrelated_arms (f).arm (key);
  if (roll < 9)
    return effect;
  return { text ("do { ", effect.source, "} while (*t++); "),
           [run = effect.run] (machine &m) {
             do
               run (m);
             while (m.flag (50));
             return flow::next;
           } };
}

code
switch_builder::random_arm (const arm_family &family, u128 key)
{
  code arm = family.arm (key);
  if (choose.percent (around.in_try || around.after_setjmp ? 25 : odd_chance))
    arm = choose.percent (50) ? odd_statement (key) : arm + odd_statement (key);
  if (around.is_state_machine)
    arm = arm + next_state ();
  return choose.percent (fall_chance)
             ? arm + code{ "; " }
             : arm + ending ("break;", flow::leave_switch);
}

std::string
switch_builder::source_of (const model &meaning)
{
  std::vector<std::string> labels (arm_count);
  std::string impossible;
  const auto labels_of = [&] (std::size_t arm) -> std::string & {
    return arm == unreachable ? impossible : labels[arm];
  };
  std::vector<case_range> shuffled = meaning.cases;
  std::shuffle (shuffled.begin (), shuffled.end (), choose.engine);
  for (const case_range &range : shuffled)
    labels_of (range.arm) += case_label (range, meaning.index.label_prefix);
  if (meaning.default_arm != no_arm)
    labels_of (meaning.default_arm) += "default: ";

  std::string source
      = text (meaning.index.guard, "switch (", meaning.index.source, ") {\n");
  if (!impossible.empty ())
    source += "    " + impossible + "__builtin_unreachable ();\n";
  if (meaning.arms_form_loop)
    source += "    do {\n";
  for (std::size_t arm = 0; arm < arm_count; arm++)
    {
      source += "    " + labels[arm];
      if (has_labels)
        source
            += text (label (arm), ": ",
                     choose.pick ({ "", "", "", "", "__attribute__ ((hot)); ",
                                    "__attribute__ ((cold)); " }));
      source += meaning.arms[arm].source + '\n';
    }
  return source
         + (meaning.arms_form_loop ? "    } while (*t++);\n  } " : "  } ");
}

switch_statement
switch_builder::build ()
{
  const u32 kind = is_atomic ? 0 : choose.below (100);
  const arm_family family = kind < 45   ? constant_arms (f)
                            : kind < 70 ? similar_arms (f)
                                        : unrelated_arms (f);
  const bool arm_each
      = choose.percent (50) && (kind < 70 || cases.size () < 70);
  /* GCC joins neighbours that share an arm, and a large switch must stay so. */
  assign_arms (arm_each ? cases.size ()
                        : choose.between (is_large ? 5 : 1,
                                          std::min<u32> (cases.size (), 7)));

  auto meaning = std::make_shared<model> (
      model{ variable, cases, random_expression (f, variable, cases) });
  const u32 default_kind = choose.below (100);
  if (default_kind < 45)
    meaning->default_arm = arm_count++;
  else if (default_kind < 60)
    meaning->default_arm = choose.below (arm_count);
  /* Only where this switch picks its own inputs can it avoid some.  */
  if (!shares_index && !around.is_state_machine)
    {
      const model reachable = *meaning;
      if (default_kind >= 82)
        meaning->default_arm = unreachable;
      if (choose.percent (4))
        meaning->cases[choose.below (cases.size ())].arm = unreachable;
      if (choose_inputs (*meaning)->values.empty ())
        *meaning = reachable;
    }
  const std::shared_ptr<probes> inputs = choose_inputs (*meaning);

  meaning->arms_form_loop = choose.percent (2);
  if (meaning->arms_form_loop)
    {
      fall_chance = 80;
      around.in_loop = false;
    }
  std::vector<u128> first_keys (arm_count);
  for (auto range = cases.rbegin (); range != cases.rend (); ++range)
    first_keys[range->arm]
        = variable.type.extend (variable.type.value_at (range->low));
  for (const u128 key : first_keys)
    meaning->arms.push_back (random_arm (family, key));
  const std::size_t halt = choose.below (arm_count);
  if (around.is_interpreter)
    meaning->arms[halt] = ending ("return s;", flow::returned);

  /* Two arms can also be entered by their addresses.  */
  std::optional<std::array<std::size_t, 2>> entries;
  std::string entry_source;
  if (has_labels && choose.percent (50))
    {
      entries = { choose.below (arm_count), choose.below (arm_count) };
      entry_source = text ("if (*t++) { static void *const to[] = { &&",
                           label ((*entries)[0]), ", &&", label ((*entries)[1]),
                           " }; goto *to[*t++]; } ");
    }
  code dispatch{ entry_source + source_of (*meaning),
                 [meaning, entries] (machine &m) {
                   return meaning->run_from (entries && m.flag (20)
                                                 ? (*entries)[m.flag (50)]
                                                 : meaning->first_arm (m),
                                             m);
                 } };
  if (is_atomic)
    dispatch = code{ "__transaction_atomic { " }
               + simple ("cells[0]++;", [] (machine &m) { m.cells[0]++; })
               + dispatch + code{ "} " };
  if (!shares_index)
    f.all_probes.push_back (inputs);
  return { shares_index ? code{} : variable.load (inputs),
           family.before + dispatch + aftermath (family),
           std::any_of (
               inputs->values.begin (), inputs->values.end (),
               [&] (u128 value) { return meaning->arm_for (value) == halt; }) };
}

} // namespace

switch_statement
random_switch (function &f, const scope &around)
{
  return switch_builder (f, around).build ();
}

} // namespace switchlower::random
