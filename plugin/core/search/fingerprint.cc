// Each structure is taken apart by a binding, so that a new member is an error
// here until it has been listed.

#include "core/search/fingerprint.h"

namespace switchlower
{
namespace
{

class writer
{
public:
  template <typename... Parts>
  void
  all (const Parts &...parts)
  {
    (add (parts), ...);
  }

  std::string bytes;

private:
  template <typename Number>
  void
  add (const Number &number)
  {
    static_assert (std::has_unique_object_representations_v<
                       Number> || std::is_same_v<Number, double>);
    bytes.append (reinterpret_cast<const char *> (&number), sizeof number);
  }

  template <typename Part>
  void
  add (const std::optional<Part> &part)
  {
    all (part.has_value (), part.value_or (Part{}));
  }

  template <typename Part>
  void
  add (const std::vector<Part> &parts)
  {
    add (parts.size ());
    for (const Part &part : parts)
      add (part);
  }

  void
  add (const std::string &text)
  {
    add (text.size ());
    bytes += text;
  }

  void
  add (const key_space &whole)
  {
    const auto &[bits, is_signed, may_be_set] = whole;
    all (bits, is_signed, may_be_set);
  }

  void
  add (const piece &whole)
  {
    const auto &[low, high, arm, weight, arm_bytes] = whole;
    all (low, high, arm, weight, arm_bytes);
  }

  void
  add (const arm &whole)
  {
    const auto &[family, operands, surplus_cycles] = whole;
    all (family, operands, surplus_cycles);
  }

  void
  add (const family &whole)
  {
    const auto &[columns, statements, feeds_index, gives_state] = whole;
    all (columns, statements, feeds_index, gives_state);
  }

  void
  add (const loop_facts &whole)
  {
    const auto &[role, index_is_state, index_is_invariant] = whole;
    all (role, index_is_state, index_is_invariant);
  }

  void
  add (const switch_problem &whole)
  {
    const auto &[space, pieces, arms, families, default_arm, has_evidence,
                 guessed, default_is_cold, default_delay, arm_statements, loop]
        = whole;
    all (space, pieces, arms, families, default_arm, has_evidence, guessed,
         default_is_cold, default_delay, arm_statements, loop);
  }

  void
  add (const settings &whole)
  {
    const auto &[disabled, forced, median, density_percent, fewest_table_cases,
                 data_tables, selects, hides_values, wide_reads, clamps_loads,
                 data_table_scale, table_section, for_size, quick, graph, help,
                 version]
        = whole;
    all (disabled, forced, median, density_percent, fewest_table_cases,
         data_tables, selects, hides_values, wide_reads, clamps_loads,
         data_table_scale, table_section, for_size, quick, graph, help,
         version);
  }
};

} // namespace

std::string
fingerprint (const switch_problem &problem, const settings &options)
{
  writer written;
  written.all (problem, options);
  return std::move (written.bytes);
}

} // namespace switchlower
