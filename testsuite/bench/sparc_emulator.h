// Runs a function of a SPARC V8 executable, and shows each instruction and each
// data address to an observer.  QEMU's log has no data addresses, and is too
// slow for a whole program.

#ifndef SWITCHLOWER_BENCH_SPARC_EMULATOR_H
#define SWITCHLOWER_BENCH_SPARC_EMULATOR_H

#include "sparc_timing.h"
#include "text.h"

#include <array>
#include <functional>
#include <memory>
#include <optional>

namespace switchlower::bench
{

class sparc_emulator
{
public:
  using observer = std::function<void (const executed &)>;

  explicit sparc_emulator (const fs::path &executable);

  // Copies BYTES into memory, and gives their address.
  uint32_t place (const std::string &bytes);

  // Calls the entry point with two arguments, and gives its result.  Throws at
  // a trap, or at an instruction that compiled C does not use.
  uint32_t call (uint32_t first, uint32_t second, const observer &watch);

private:
  // The local and in registers.
  using window = std::array<uint32_t, 16>;

  unsigned char *bytes_at (uint32_t address, uint32_t size);
  uint32_t load (uint32_t address, uint32_t size);
  void store (uint32_t address, uint32_t size, uint32_t number);

  bool branches (uint32_t word) const;
  uint32_t compute (unsigned op3, uint32_t a, uint32_t b);
  uint32_t add (uint32_t a, uint32_t b, bool carry, bool sets_flags);
  void access (unsigned op3, unsigned rd, uint32_t address);
  void compute_real (uint32_t word);
  void save ();
  void restore ();
  void flush_windows ();
  std::optional<uint32_t> execute (executed &now);

  std::unique_ptr<unsigned char, void (*) (void *)> m_memory;
  uint32_t m_entry = 0;
  // Addresses below this hold code and constants.
  uint32_t m_rom_end = 0;
  // The stack starts here, below all that was placed.
  uint32_t m_top;

  std::array<uint32_t, 32> m_registers{};
  std::array<uint32_t, 32> m_reals{};
  // Those of the callers, as far as they are not on the stack.
  std::vector<window> m_windows;
  uint32_t m_y = 0;
  bool m_negative = false;
  bool m_zero = false;
  bool m_overflow = false;
  bool m_carry = false;
  // Equal, less, greater or unordered: 0 to 3.
  unsigned m_real_order = 0;
};

} // namespace switchlower::bench

#endif
