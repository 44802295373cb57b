// The user instructions of SPARC V8, with register windows that never overflow.

#include "sparc_emulator.h"

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <cmath>
#include <cstring>
#include <elf.h>

namespace switchlower::bench
{
namespace
{

using boost::endian::big_to_native;

constexpr uint32_t memory_size = 64 << 20;
// What a callee may use of its caller's frame.
constexpr uint32_t least_frame = 96;
// Where the outermost call returns to.
constexpr uint32_t outside = 8;

// Register numbers.
constexpr unsigned outs = 8;
constexpr unsigned stack_pointer = 14;
constexpr unsigned link_register = 15;
constexpr unsigned locals = 16;
constexpr unsigned ins = 24;

uint32_t
signed_field (uint32_t word, unsigned width)
{
  return static_cast<int32_t> (word << (32 - width)) >> (32 - width);
}

[[noreturn]] void
refuse (const char *what, uint32_t number)
{
  throw std::runtime_error (
      format ("the SPARC program stopped at %s %#x", what, number));
}

template <typename To, typename From>
To
same_bits (From from)
{
  static_assert (sizeof (To) == sizeof (From));
  To to;
  std::memcpy (&to, &from, sizeof to);
  return to;
}

template <typename Record>
Record
record_at (const std::string &file, size_t offset)
{
  Record record{};
  file.copy (reinterpret_cast<char *> (&record), sizeof record, offset);
  return record;
}

} // namespace

sparc_emulator::sparc_emulator (const fs::path &executable)
    : m_memory (static_cast<unsigned char *> (std::calloc (memory_size, 1)),
                std::free),
      m_top (memory_size)
{
  const std::string file = read_file (executable);
  const auto header = record_at<Elf32_Ehdr> (file, 0);
  if (big_to_native (header.e_machine) != EM_SPARC)
    throw std::runtime_error (executable.string () + " is not for SPARC V8");
  m_entry = big_to_native (header.e_entry);
  for (unsigned i = 0; i < big_to_native (header.e_shnum); ++i)
    {
      const auto section = record_at<Elf32_Shdr> (
          file, big_to_native (header.e_shoff) + i * sizeof (Elf32_Shdr));
      const uint32_t flags = big_to_native (section.sh_flags);
      const uint32_t address = big_to_native (section.sh_addr);
      const uint32_t size = big_to_native (section.sh_size);
      if ((flags & SHF_ALLOC) == 0
          || big_to_native (section.sh_type) == SHT_NOBITS)
        continue;
      file.copy (reinterpret_cast<char *> (bytes_at (address, size)), size,
                 big_to_native (section.sh_offset));
      if ((flags & SHF_WRITE) == 0)
        m_rom_end = std::max (m_rom_end, address + size);
    }
}

uint32_t
sparc_emulator::place (const std::string &bytes)
{
  m_top = (m_top - bytes.size ()) & -8U;
  std::copy (bytes.begin (), bytes.end (), bytes_at (m_top, bytes.size ()));
  return m_top;
}

unsigned char *
sparc_emulator::bytes_at (uint32_t address, uint32_t size)
{
  if (address > memory_size || size > memory_size - address)
    refuse ("the unmapped address", address);
  return m_memory.get () + address;
}

uint32_t
sparc_emulator::load (uint32_t address, uint32_t size)
{
  if ((address & (size - 1)) != 0)
    refuse ("the misaligned address", address);
  const unsigned char *bytes = bytes_at (address, size);
  return size == 4   ? boost::endian::load_big_u32 (bytes)
         : size == 2 ? boost::endian::load_big_u16 (bytes)
                     : *bytes;
}

void
sparc_emulator::store (uint32_t address, uint32_t size, uint32_t number)
{
  if ((address & (size - 1)) != 0 || address < m_rom_end)
    refuse ("a store to", address);
  unsigned char *bytes = bytes_at (address, size);
  for (; size > 0; number >>= 8)
    bytes[--size] = number;
}

// The upper eight conditions are the opposites of the lower.
bool
sparc_emulator::branches (uint32_t word) const
{
  const unsigned condition = field (word, 25, 3);
  const bool opposite = field (word, 28, 1) != 0;
  if (field (word, 22, 3) == 6)
    {
      // A bit for each order of two reals under which the branch is taken.
      constexpr std::array<unsigned, 8> orders{ 0, 14, 6, 10, 2, 12, 4, 8 };
      return (field (orders[condition], m_real_order, 1) != 0) != opposite;
    }
  const bool less = m_negative != m_overflow;
  const std::array<bool, 8> holds{
    false,   m_zero,     m_zero || less, less, m_carry || m_zero,
    m_carry, m_negative, m_overflow
  };
  return holds[condition] != opposite;
}

uint32_t
sparc_emulator::add (uint32_t a, uint32_t b, bool carry, bool sets_flags)
{
  const uint64_t sum = uint64_t{ a } + b + (carry ? 1 : 0);
  if (sets_flags)
    {
      m_carry = sum >> 32 != 0;
      m_overflow = field ((a ^ sum) & (b ^ sum), 31, 1) != 0;
    }
  return sum;
}

uint32_t
sparc_emulator::compute (unsigned op3, uint32_t a, uint32_t b)
{
  constexpr unsigned multiply_step = 0x24;
  const bool sets_flags = op3 >= 0x10 && op3 <= multiply_step;
  const bool carry = (op3 & 8) != 0 && m_carry;
  const bool less = m_negative != m_overflow;
  if (sets_flags)
    m_carry = m_overflow = false;
  const auto product = [&] (uint64_t whole) {
    m_y = whole >> 32;
    return static_cast<uint32_t> (whole);
  };
  const uint64_t dividend = uint64_t{ m_y } << 32 | a;
  const auto signed_b = static_cast<int32_t> (b);
  const unsigned plain = op3 < 0x20 ? op3 & 0x0f : op3;
  if (b == 0 && (plain == 0x0e || plain == 0x0f))
    refuse ("a division by zero of", a);

  uint32_t result = 0;
  // clang-format off
  switch (plain)
    {
    case 0x00: case 0x08: result = add (a, b, carry, sets_flags); break;
    case 0x01: result = a & b; break;
    case 0x02: result = a | b; break;
    case 0x03: result = a ^ b; break;
    case 0x04: case 0x0c:
      result = add (a, ~b, !carry, sets_flags);
      m_carry = m_carry != sets_flags;
      break;
    case 0x05: result = a & ~b; break;
    case 0x06: result = a | ~b; break;
    case 0x07: result = a ^ ~b; break;
    case 0x0a: result = product (uint64_t{ a } * b); break;
    case 0x0b:
      result = product (int64_t{ static_cast<int32_t> (a) } * signed_b);
      break;
    case 0x0e: result = dividend / b; break;
    case 0x0f: result = static_cast<int64_t> (dividend) / signed_b; break;
    case multiply_step:
      result = add (a >> 1 | (less ? 1U << 31 : 0), (m_y & 1) != 0 ? b : 0,
                    false, true);
      m_y = m_y >> 1 | a << 31;
      break;
    case 0x25: result = a << (b & 31); break;
    case 0x26: result = a >> (b & 31); break;
    case 0x27: result = static_cast<int32_t> (a) >> (b & 31); break;
    case 0x28: result = m_y; break;
    case 0x30: m_y = a ^ b; break;
    default: refuse ("the operation", op3);
    }
  // clang-format on
  if (sets_flags)
    {
      m_negative = result >> 31 != 0;
      m_zero = result == 0;
    }
  return result;
}

void
sparc_emulator::access (unsigned op3, unsigned rd, uint32_t address)
{
  if ((op3 & 0x18) != 0 && op3 != 0x09 && op3 != 0x0a)
    refuse ("the memory operation", op3);
  std::array<uint32_t, 32> &registers = op3 >= 0x20 ? m_reals : m_registers;
  constexpr std::array<uint32_t, 4> sizes{ 4, 1, 2, 4 };
  const uint32_t size = sizes[op3 & 3];
  for (unsigned i = 0; i < ((op3 & 3) == 3 ? 2 : 1); ++i, address += 4)
    if ((op3 & 4) != 0)
      store (address, size, registers[rd | i]);
    else if ((op3 & 8) != 0)
      registers[rd] = signed_field (load (address, size), 8 * size);
    else
      registers[rd | i] = load (address, size);
}

// The low two bits of an operation give its operands' type: integer, single or
// double.  A double holds any result of singles closely enough to round once
// more.
void
sparc_emulator::compute_real (uint32_t word)
{
  const unsigned operation = field (word, 5, 9);
  const unsigned rd = field (word, 25, 5);
  const auto operand = [&] (unsigned r) -> double {
    if ((operation & 3) == 2)
      return same_bits<double> (uint64_t{ m_reals[r] } << 32 | m_reals[r | 1]);
    if ((operation & 3) == 1)
      return same_bits<float> (m_reals[r]);
    return static_cast<int32_t> (m_reals[r]);
  };
  const auto give = [&] (double result, unsigned type) {
    if (type == 1)
      m_reals[rd] = same_bits<uint32_t> (static_cast<float> (result));
    else
      {
        m_reals[rd] = same_bits<uint64_t> (result) >> 32;
        m_reals[rd | 1] = same_bits<uint64_t> (result);
      }
  };
  const double a = operand (field (word, 14, 5));
  const double b = operand (field (word, 0, 5));
  const uint32_t bits = m_reals[field (word, 0, 5)];
  constexpr uint32_t sign = 1U << 31;
  // clang-format off
  switch ((operation & 3) == 3 ? operation : operation & ~3U)
    {
    case 0x00: m_reals[rd] = bits; break;
    case 0x04: m_reals[rd] = bits ^ sign; break;
    case 0x08: m_reals[rd] = bits & ~sign; break;
    case 0x28: give (std::sqrt (b), operation & 3); break;
    case 0x40: give (a + b, operation & 3); break;
    case 0x44: give (a - b, operation & 3); break;
    case 0x48: give (a * b, operation & 3); break;
    case 0x4c: give (a / b, operation & 3); break;
    case 0x50: case 0x54:
      m_real_order = a == b ? 0 : a < b ? 1 : a > b ? 2 : 3;
      break;
    case 0x68: give (a * b, 2); break;
    case 0xc4: give (b, 1); break;
    case 0xc8: give (b, 2); break;
    case 0xd0:
      m_reals[rd] = static_cast<int32_t> (
          std::fmax (std::fmin (b, INT32_MAX), INT32_MIN));
      break;
    default: refuse ("the floating-point operation", operation);
    }
  // clang-format on
}

void
sparc_emulator::save ()
{
  std::copy_n (&m_registers[locals], 16, m_windows.emplace_back ().begin ());
  std::copy_n (&m_registers[outs], 8, &m_registers[ins]);
}

void
sparc_emulator::restore ()
{
  std::copy_n (&m_registers[ins], 8, &m_registers[outs]);
  for (unsigned i = 0; i < 16; ++i)
    m_registers[locals + i] = m_windows.empty ()
                                  ? load (m_registers[stack_pointer] + 4 * i, 4)
                                  : m_windows.back ()[i];
  if (!m_windows.empty ())
    m_windows.pop_back ();
}

// A window's stack pointer is its callee's frame pointer.
void
sparc_emulator::flush_windows ()
{
  constexpr unsigned frame_pointer = 14;
  uint32_t frame = m_registers[locals + frame_pointer];
  for (; !m_windows.empty (); m_windows.pop_back ())
    {
      for (unsigned i = 0; i < 16; ++i)
        store (frame + 4 * i, 4, m_windows.back ()[i]);
      frame = m_windows.back ()[frame_pointer];
    }
}

// Gives the address that control goes to after the delay slot, if it does.
std::optional<uint32_t>
sparc_emulator::execute (executed &now)
{
  const uint32_t word = now.word;
  const unsigned rd = field (word, 25, 5);
  const unsigned op3 = field (word, 19, 6);
  const uint32_t a = m_registers[field (word, 14, 5)];
  const uint32_t b = field (word, 13, 1) != 0 ? signed_field (word, 13)
                                              : m_registers[field (word, 0, 5)];
  constexpr uint32_t flush_trap = 0x91d02003;
  switch (field (word, 30, 2))
    {
    case 0:
      if (field (word, 22, 3) == 4)
        m_registers[rd] = word << 10;
      else if (field (word, 22, 2) != 2)
        refuse ("the instruction at", now.address);
      else if (branches (word))
        return now.address + 4 * signed_field (word, 22);
      return {};
    case 1:
      m_registers[link_register] = now.address;
      return now.address + 4 * word;
    case 3:
      now.data_address = a + b;
      now.data_in_rom = now.data_address < m_rom_end;
      access (op3, rd, now.data_address);
      return {};
    default:
      break;
    }
  if (op3 == 0x38)
    {
      m_registers[rd] = now.address;
      return a + b;
    }
  if (op3 == 0x34 || op3 == 0x35)
    compute_real (word);
  else if (word == flush_trap)
    flush_windows ();
  else if (op3 == 0x3c || op3 == 0x3d)
    {
      op3 == 0x3c ? save () : restore ();
      m_registers[rd] = a + b;
    }
  else
    m_registers[rd] = compute (op3, a, b);
  return {};
}

uint32_t
sparc_emulator::call (uint32_t first, uint32_t second, const observer &watch)
{
  m_registers[outs] = first;
  m_registers[outs + 1] = second;
  m_registers[stack_pointer] = m_top - least_frame;
  m_registers[link_register] = outside - 8;
  uint32_t next = m_entry + 4;
  bool annulled = false;
  for (uint32_t address = m_entry; address != outside;)
    {
      executed now{ address, load (address, 4) };
      now.annulled = annulled;
      const std::optional<uint32_t> target
          = annulled ? std::nullopt : execute (now);
      m_registers[0] = 0;
      now.taken = target.has_value ();
      // An annulling branch skips its slot unless it is conditional and taken.
      annulled = !annulled && field (now.word, 29, 3) == 1
                 && field (now.word, 22, 2) == 2
                 && !(now.taken && field (now.word, 25, 3) != 0);
      watch (now);
      address = next;
      next = target.value_or (next + 4);
    }
  return m_registers[outs];
}

} // namespace switchlower::bench
