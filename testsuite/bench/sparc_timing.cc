// Decodes SPARC V8 integer instructions and times them on two pipelines.

#include "sparc_timing.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <optional>

namespace switchlower::bench
{
namespace
{

enum class unit
{
  alu,
  shift,
  multiply,
  divide,
  window, // save and restore
  load,
  store,
  branch, // and call
  jump,   // through a register
  annulled
};

using registers = std::bitset<32>;

struct instruction
{
  unit kind = unit::alu;
  registers reads{};   // Includes those of the address.
  registers address{}; // Of a load, a store or a jump.
  registers writes{};
  bool double_word = false;
  bool sets_flags = false;
  bool reads_carry = false;
  bool conditional = false;
  bool taken = false; // Whether control goes elsewhere after its delay slot.

  bool
  transfers () const
  {
    return kind == unit::branch || kind == unit::jump;
  }

  bool
  uses_memory () const
  {
    return kind == unit::load || kind == unit::store;
  }
};

// %g0 carries no dependence.
registers
register_at (uint32_t word, unsigned lowest_bit)
{
  return registers ().set (field (word, lowest_bit, 5)).reset (0);
}

unit
arithmetic_unit (unsigned op3)
{
  const unsigned without_cc = op3 & ~0x10U;
  if (without_cc == 0x0a || without_cc == 0x0b)
    return unit::multiply;
  if (without_cc == 0x0e || without_cc == 0x0f)
    return unit::divide;
  if (op3 >= 0x25 && op3 <= 0x27)
    return unit::shift;
  if (op3 == 0x3c || op3 == 0x3d)
    return unit::window;
  return op3 == 0x38 ? unit::jump : unit::alu;
}

instruction
decode (uint32_t word)
{
  const unsigned op = field (word, 30, 2);
  const unsigned op3 = field (word, 19, 6);
  instruction result;
  if (op == 1 || (op == 0 && field (word, 22, 2) == 2))
    {
      result.kind = unit::branch;
      result.conditional = op == 0 && field (word, 25, 3) != 0;
      return result;
    }
  result.writes = register_at (word, 25);
  if (op == 0) // sethi, and so nop
    return result;
  // Floating point is timed as simple work that depends on nothing.
  if (op == 2 && (op3 == 0x34 || op3 == 0x35))
    return {};
  if (op == 3 && op3 >= 0x20)
    result.writes.reset ();

  result.reads = register_at (word, 14);
  if (field (word, 13, 1) == 0)
    result.reads |= register_at (word, 0);
  if (op == 2)
    {
      result.kind = arithmetic_unit (op3);
      result.sets_flags = op3 >= 0x10 && op3 <= 0x24;
      result.reads_carry = (op3 & ~0x14U) == 0x08; // addx and subx
    }
  else
    {
      result.kind = (op3 & 0x0c) == 0x04 ? unit::store : unit::load;
      result.double_word = (op3 & 3) == 3;
    }
  if (result.uses_memory () || result.kind == unit::jump)
    result.address = result.reads;
  if (result.double_word)
    result.writes |= result.writes << 1;
  if (result.kind == unit::store)
    {
      result.reads |= result.writes;
      result.writes.reset ();
    }
  return result;
}

// Decodes the instruction at each address once.
class decoder
{
public:
  instruction
  operator() (const executed &next)
  {
    if (next.annulled)
      return { unit::annulled };
    if (next.address / 4 >= m_known.size ())
      m_known.resize (next.address / 4 + 1);
    std::optional<instruction> &known = m_known[next.address / 4];
    if (!known)
      known = decode (next.word);
    known->taken = next.taken;
    return *known;
  }

private:
  std::vector<std::optional<instruction>> m_known;
};

// 8 KB in two ways, of which the less recently used is replaced.
template <unsigned line_bytes>
class cache
{
public:
  // The cycles that reading ADDRESS waits, if each word of a line takes
  // WORD_CYCLES to arrive.
  long
  read (uint32_t address, long word_cycles)
  {
    const uint32_t line = address / line_bytes + 1;
    auto &[newer, older] = m_sets[line % m_sets.size ()];
    if (newer == line)
      return 0;
    const bool hit = older == line;
    older = newer;
    newer = line;
    return hit ? 0 : line_bytes / 4 * word_cycles;
  }

private:
  // 0 stands for no line.
  std::array<std::pair<uint32_t, uint32_t>, 4096 / line_bytes> m_sets{};
};

long
leon3_issue_cycles (const instruction &next)
{
  const long second_word = next.double_word ? 1 : 0;
  switch (next.kind)
    {
    case unit::load:
      return 1 + second_word;
    case unit::store:
      return 2 + second_word;
    case unit::jump:
      return 3;
    case unit::multiply:
      return 5;
    case unit::divide:
      return 35;
    default:
      return 1;
    }
}

// The instructions that SuperSPARC issues in one cycle.
class issue_group
{
public:
  bool
  admits (const instruction &next) const
  {
    if (m_size == 0)
      return true;
    const bool depends = (next.reads & m_writes).any ();
    // One ALU result may cascade into another ALU operation, and no further.
    const bool cascades
        = next.kind == unit::alu && (next.reads & m_late_writes).none ();
    return !m_closed && m_size < 3 && !issues_alone (next)
           && (!depends || cascades) && !(next.reads_carry && m_sets_flags)
           && (m_results < 2 || !needs_result_port (next))
           && !(m_has_memory && next.uses_memory ())
           && !(m_has_shift && next.kind == unit::shift)
           && !(m_has_delay_slot && next.transfers ());
  }

  // BEFORE is the instruction executed before NEXT.
  void
  add (const instruction &next, const instruction &before)
  {
    if (next.kind == unit::load || (next.reads & m_writes).any ())
      m_late_writes |= next.writes;
    m_writes |= next.writes;
    ++m_size;
    m_results += needs_result_port (next) ? 1 : 0;
    m_sets_flags |= next.sets_flags;
    m_has_memory |= next.uses_memory ();
    m_has_shift |= next.kind == unit::shift;
    m_has_delay_slot |= before.transfers ();
    // The target of a taken branch is fetched while its delay slot issues.
    m_closed = next.transfers () || issues_alone (next) || before.taken;
  }

  // Results that come too late to form an address in the following cycle.
  const registers &
  late_writes () const
  {
    return m_late_writes;
  }

private:
  static bool
  issues_alone (const instruction &next)
  {
    return next.kind == unit::multiply || next.kind == unit::divide
           || next.kind == unit::window || next.kind == unit::jump;
  }

  static bool
  needs_result_port (const instruction &next)
  {
    return next.writes.any () || next.sets_flags;
  }

  registers m_writes;
  registers m_late_writes;
  int m_size = 0;
  int m_results = 0;
  bool m_sets_flags = false;
  bool m_has_memory = false;
  bool m_has_shift = false;
  bool m_has_delay_slot = false;
  bool m_closed = false;
};

long
supersparc_extra_cycles (const instruction &next)
{
  switch (next.kind)
    {
    case unit::jump:
      return 1;
    case unit::multiply:
      return 3;
    case unit::divide:
      return 17;
    default:
      return 0;
    }
}

// One instruction at a time, with the load delay and the branch interlock.
// Branches are predicted taken, so only one that falls through waits for flags.
// Code and constants are in PROM, and stores go through a buffer.
class leon3_model : public cycle_model
{
public:
  void
  add (const executed &step) override
  {
    const instruction next = m_decode (step);
    if ((next.reads & m_just_loaded).any ())
      ++cycles;
    if (next.conditional && !next.taken)
      cycles = std::max (cycles, m_flags_ready);
    cycles += leon3_issue_cycles (next);
    if (next.sets_flags)
      m_flags_ready = cycles + 2;
    m_just_loaded = next.kind == unit::load ? next.writes : registers ();

    miss_cycles += m_code.read (step.address, prom_word_cycles);
    if (next.kind == unit::load)
      miss_cycles += m_data.read (step.data_address, step.data_in_rom
                                                         ? prom_word_cycles
                                                         : ram_word_cycles);
  }

private:
  static constexpr long ram_word_cycles = 2;
  // With three wait states.
  static constexpr long prom_word_cycles = 5;

  decoder m_decode;
  long m_flags_ready = 0;
  registers m_just_loaded;
  cache<32> m_code;
  cache<16> m_data;
};

class supersparc_model : public cycle_model
{
public:
  supersparc_model ()
  {
    cycles = 1;
  }

  void
  add (const executed &step) override
  {
    const instruction next = m_decode (step);
    if (!m_group.admits (next))
      start_group ();
    if ((next.address & m_late).any ())
      start_group ();
    m_group.add (next, m_before);
    cycles += supersparc_extra_cycles (next);
    m_before = next;
  }

private:
  void
  start_group ()
  {
    m_late = m_group.late_writes ();
    m_group = {};
    ++cycles;
  }

  decoder m_decode;
  issue_group m_group;
  registers m_late; // From the group before.
  instruction m_before;
};

} // namespace

std::unique_ptr<cycle_model>
make_cycle_model (const std::string &cpu)
{
  if (cpu == "leon3")
    return std::make_unique<leon3_model> ();
  return std::make_unique<supersparc_model> ();
}

} // namespace switchlower::bench
