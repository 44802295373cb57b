// Turns the instructions that a SPARC V8 program executes into cycles.  These
// models share nothing with the plugin's costs.

#ifndef SWITCHLOWER_BENCH_SPARC_TIMING_H
#define SWITCHLOWER_BENCH_SPARC_TIMING_H

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace switchlower::bench
{

inline unsigned
field (uint32_t word, unsigned lowest_bit, unsigned width)
{
  return word >> lowest_bit & ((1U << width) - 1);
}

struct executed
{
  uint32_t address;
  uint32_t word;
  // Control goes elsewhere after its delay slot.
  bool taken = false;
  // It is a delay slot that only passes down the pipeline.
  bool annulled = false;
  // For a load or a store.
  uint32_t data_address = 0;
  bool data_in_rom = false;
};

class cycle_model
{
public:
  virtual ~cycle_model () = default;
  virtual void add (const executed &next) = 0;

  // With every access a hit in the cache.
  long cycles = 0;
  // What misses add to that, if the model has caches.
  long miss_cycles = 0;
};

inline const std::vector<std::string> modelled_cpus = { "leon3", "supersparc" };

// CPU is one of modelled_cpus.  Its caches start empty.
std::unique_ptr<cycle_model> make_cycle_model (const std::string &cpu);

} // namespace switchlower::bench

#endif
