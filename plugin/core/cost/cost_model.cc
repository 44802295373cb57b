#include "core/cost/cost_model.h"

#include "core/cost/tuning.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>

namespace switchlower
{
namespace
{

using operation_list = boost::container::small_vector<const operation *, 32>;

void
gather (const value &v, operation_list &found)
{
  if (!v || v->code == opcode::index
      || std::find (found.rbegin (), found.rend (), v.get ()) != found.rend ())
    return;
  found.push_back (v.get ());
  for (const value &operand : v->operands)
    if (operand)
      gather (operand, found);
}

instruction
operator+ (const instruction &a, const instruction &b)
{
  return { a.cycles + b.cycles, a.latency + b.latency, a.bytes + b.bytes };
}

instruction
operator* (double times, const instruction &a)
{
  return { times * a.cycles, times * a.latency, times * a.bytes };
}

// What stands in for an instruction that the machine lacks.
constexpr instruction library_call{ 1e6, 1e6, 1e6 };

} // namespace

cost_model::cost_model (const target &platform, const loop_facts &loop,
                        std::size_t literals, const settings &options)
    : m_target (platform), m_loop (loop),
      m_unpredictable (tuning::unpredictable_words),
      m_exposed (tuning::exposed_latency_of_words), m_threads (false),
      m_cycle_value (options.for_size ? tuning::bytes_per_cycle_for_size : 1),
      m_byte_value (options.for_size
                        ? 1
                        : 1
                              / (tuning::bytes_worth_a_cycle
                                 + tuning::more_bytes_for_each_piece
                                       * static_cast<double> (literals)))
{
  if (!options.selects)
    m_target.cpu.select.reset ();
  if (!options.wide_reads)
    m_target.cpu.vector_match.reset ();
}

cost_model::cost_model (const target &platform, const switch_problem &problem,
                        const settings &options)
    : cost_model (platform, problem.loop, problem.pieces.size (), options)
{
  machine &cpu = m_target.cpu;
  m_exposed = tuning::exposed_latency;
  m_unpredictable = m_loop.ends_loop () ? tuning::unpredictable_in_scanner
                                        : tuning::unpredictable_share;
  // In real programs a jump's destination keeps changing, and outside a loop
  // its table is as cold as any other.
  if (cpu.patterned_jump_cycles)
    cpu.jump.cycles = *cpu.patterned_jump_cycles
                      + (m_loop.in_loop () ? 0 : cpu.cold_load_cycles);

  if (m_loop.index_is_invariant)
    {
      m_unpredictable = 0;
      cpu.jump.cycles = cpu.steady_jump_cycles.value_or (cpu.jump.cycles);
    }
  // Branches reach across the arms, and across one another.
  if (options.for_size && cpu.near_branch_reach)
    {
      const double span
          = cpu.statement_bytes * static_cast<double> (problem.arm_statements)
            + (cpu.arm_end_bytes + cpu.compare.bytes + cpu.branch.bytes)
                  * static_cast<double> (problem.arms.size ());
      cpu.branch.bytes += cpu.far_branch_bytes
                          * std::max (0.0, 1 - *cpu.near_branch_reach / span);
    }

  const bool interprets
      = m_loop.role == loop_role::interpreter && !options.for_size;
  m_threads = cpu.threaded_jump_cycles && options.allows (lowering::thread)
              && (interprets || options.forces (lowering::thread));
  if (m_threads && interprets)
    cpu.jump.cycles = *cpu.threaded_jump_cycles;

  // GCC's jump threading removes most dispatches on a state, and finds its way
  // through one jump as easily as through a test or two.
  if (m_loop.index_is_state && !options.for_size)
    {
      m_unpredictable = 0;
      // Without a predictor, each test of a state goes either way.
      const double wait = cpu.predicts_branches ? 0 : cpu.taken_cycles / 2;
      cpu.jump.cycles = tuning::tests_like_a_threaded_jump
                        * (cpu.compare.cycles + cpu.branch.cycles + wait);
      cpu.pic_entry.cycles = 0;
    }
}

instruction
cost_model::operand_constant (key number, unsigned bits) const
{
  const machine &cpu = m_target.cpu;
  if (bits > cpu.word_bits)
    return operand_constant (number >> bits / 2, bits / 2)
           + operand_constant (number & low_bits (bits / 2), bits / 2);
  if (fits_signed (number, bits, cpu.short_constant_bits))
    return cpu.short_constant;
  instruction built
      = fits_signed (number, bits, 32) ? cpu.constant : cpu.long_constant;
  if (cpu.upper_constant_shift
      && trailing_zeros (number) >= *cpu.upper_constant_shift)
    built = 0.5 * built;
  built.cycles *= m_loop.in_loop () ? tuning::rebuilt_in_loop : 1;
  built.latency = 0;
  return built;
}

cost
cost_model::constant (key number, unsigned bits) const
{
  const instruction built = operand_constant (number, bits);
  return { built.cycles, built.bytes };
}

// A loop keeps a table's address in a register.
instruction
cost_model::reach_table () const
{
  const instruction &address = m_target.pic ? m_target.cpu.pic_table_address
                                            : m_target.cpu.table_address;
  return { m_loop.in_loop () ? 0 : address.cycles, 0, address.bytes };
}

double
cost_model::table_bytes (const table &data) const
{
  const unsigned each = data.holds == column::kind::address
                            ? m_target.address_entry_bytes
                            : data.entry_bits / 8;
  return static_cast<double> (data.entries.size ()) * each;
}

instruction
cost_model::own (const operation &op) const
{
  const machine &cpu = m_target.cpu;
  const unsigned width = op.operands[0] ? op.operands[0]->bits : op.bits;
  const double words = width > cpu.word_bits ? width / cpu.word_bits : 1;
  const auto select = [&] {
    return cpu.select.value_or (
        cpu.branch + cpu.arithmetic
        + instruction{ m_unpredictable * cpu.mispredict_cycles / 2, 0, 0 });
  };
  switch (op.code)
    {
    case opcode::index:
      return {};
    case opcode::constant:
      return operand_constant (op.number, op.bits);
    case opcode::hidden:
      return { 0, 0, 2 * cpu.arithmetic.bytes };
    case opcode::resize:
      if (width == 1)
        return cpu.materialise;
      return width < 32 && op.bits > width ? 0.7 * cpu.arithmetic
                                           : instruction{};
    case opcode::add:
    case opcode::subtract:
    case opcode::bit_and:
    case opcode::bit_or:
    case opcode::bit_xor:
      return words * cpu.arithmetic;
    case opcode::multiply:
      return words > 1 ? library_call : cpu.multiply.value_or (library_call);
    case opcode::shift_left:
    case opcode::shift_right:
      if (cpu.shifts_to_scale && scale_of (op) != 0)
        return {};
      // A count in a register is often tied to one, and needs a move.
      return op.operands[1]->code == opcode::constant
                 ? words * cpu.shift
                 : cpu.shift + cpu.arithmetic;
    case opcode::divide_exact:
      {
        const key divisor = op.operands[1]->number;
        const instruction rotation
            = divisor % 2 == 0 ? words * cpu.rotate : instruction{};
        if (is_power_of_two (divisor))
          return rotation;
        return rotation + cpu.multiply.value_or (library_call)
               + (width > 32 ? cpu.long_constant : cpu.constant);
      }
    case opcode::clear_lowest_bit:
      return 2 * words * cpu.arithmetic;
    case opcode::trailing_zeros:
      return cpu.count_zeros.value_or (library_call);
    case opcode::minimum:
      return words * (cpu.compare + select ())
             + instruction{ cpu.arithmetic.cycles, 0, cpu.arithmetic.bytes };
    case opcode::bit_at:
      return cpu.bit_test;
    case opcode::equal:
    case opcode::at_most:
    case opcode::at_most_signed:
      return words * cpu.compare + (words - 1) * cpu.branch;
    case opcode::select:
      return select ();
    case opcode::fetch:
      // Fetches with one condition share the choice of an address.
      return op.operands[1] ? cpu.load + 0.5 * select () : cpu.load;
    case opcode::load:
      break;
    }
  instruction all = cpu.load + reach_table ();
  if (op.data->entry_bits != 8U << scale_of (*op.operands[0]))
    all = all + cpu.scale;
  if (op.data->holds == column::kind::address && m_target.pic)
    all = all + cpu.pic_entry;
  all.cycles += m_loop.in_loop () ? 0 : cpu.cold_load_cycles;
  // Jump threading cannot see through a table.
  return m_loop.index_is_state ? all + tuning::lost_threading : all;
}

cost
cost_model::compute (const value &v, std::initializer_list<value> paid) const
{
  operation_list found;
  for (const value &p : paid)
    gather (p, found);
  const std::size_t first_new = found.size ();
  gather (v, found);

  cost total;
  for (std::size_t i = first_new; i < found.size (); ++i)
    {
      const operation &op = *found[i];
      const instruction each = own (op);
      total += { each.cycles, each.bytes };
      const auto same_table
          = [&] (const operation *other) { return other->data == op.data; };
      if (op.data
          && std::none_of (found.data (), found.data () + i, same_table))
        total.bytes += table_bytes (*op.data);
    }
  return total;
}

double
cost_model::latency (const value &v) const
{
  double longest = 0;
  for (const value &operand : v->operands)
    if (operand && operand->operands[0])
      longest = std::max (longest, latency (operand));
  return longest + own (*v).latency;
}

// A wrong guess is found out only once the condition is known.
test_price
cost_model::test (const value &condition, const value &paid) const
{
  const machine &cpu = m_target.cpu;
  const double penalty
      = cpu.predicts_branches ? cpu.mispredict_cycles + latency (condition) : 0;
  // A pipeline reads the next table while it waits for a hash's key.
  const double overlap = cpu.worst && m_loop.in_loop ()
                                 && is_key_check (*condition)
                                 && condition != paid
                             ? cpu.load.latency - 1
                             : 0;
  return { compute (condition, { paid })
               + cost{ cpu.branch.cycles - overlap, cpu.branch.bytes },
           cpu.taken_cycles + m_unpredictable * penalty };
}

cost
cost_model::jump (const value &slot, double slots, const spread &all) const
{
  const machine &cpu = m_target.cpu;
  instruction code = cpu.jump + reach_table ();
  if (m_target.pic)
    code = code + cpu.pic_entry;
  if (1U << scale_of (*slot) == m_target.jump_entry_bytes)
    code = code + -1 * cpu.scale;
  const double penalty = cpu.out_of_order ? cpu.jump_mispredict_cycles
                                                + latency (slot) + code.latency
                                          : 0;
  return { all.weight * code.cycles
               + (all.weight - all.heaviest) * m_unpredictable * penalty,
           code.bytes + slots * m_target.jump_entry_bytes };
}

// COUNT tests in all, by weight, of which one is guessed wrong on the way to
// any destination but the likeliest.
cost
cost_model::tests (const spread &all, double count) const
{
  const machine &cpu = m_target.cpu;
  return {
    count * cpu.branch.cycles
        + (all.weight - all.heaviest)
              * (cpu.taken_cycles + m_unpredictable * cpu.mispredict_cycles),
    (all.destinations - 1)
        * std::min<double> (cpu.branch.bytes, m_target.jump_entry_bytes)
  };
}

cost
cost_model::least_choice (const spread &all) const
{
  const machine &cpu = m_target.cpu;
  const double like_a_jump = all.weight * cpu.jump.cycles / cpu.branch.cycles;
  cost least
      = tests (all, std::min (std::max (all.entropy, all.weight), like_a_jump));
  // In order, a jump costs the same wherever it goes.
  if (!cpu.out_of_order)
    least.cycles = std::min (least.cycles,
                             all.weight * (cpu.jump.cycles - cpu.scale.cycles));
  return least;
}

cost
cost_model::least_tree (const spread &all) const
{
  return tests (all, all.entropy
                         * (m_target.cpu.predicts_branches
                                ? tuning::tests_per_bit_if_predicted
                                : tuning::tests_per_bit));
}

// In order, nothing runs ahead, and what each instruction adds says it all.
cost
cost_model::wait_for (const value &operand) const
{
  return { m_target.cpu.out_of_order ? m_exposed * latency (operand) : 0, 0 };
}

cost
cost_model::wait_for (const value &operand, const family &work) const
{
  const machine &cpu = m_target.cpu;
  if (work.gives_state)
    return { tuning::lost_threading.cycles, tuning::lost_threading.bytes };
  // A predicted branch lets the next round start at once.  A looked-up operand
  // makes it wait for this, for the arm's work, and for its own index to load.
  if (work.feeds_index && cpu.out_of_order)
    return { latency (operand) + cpu.load.latency
                 + std::max (1U, work.statements) * cpu.arithmetic.latency,
             0 };
  return wait_for (operand);
}

double
cost_model::arm_bytes (const family &work) const
{
  const auto parts = work.statements + work.columns.size ();
  return static_cast<double> (parts) * m_target.cpu.statement_bytes
         + m_target.cpu.arm_end_bytes;
}

} // namespace switchlower
