// Links, loads and calls kernels.

#include "timing.h"

#include "shell.h"

#include <chrono>
#include <dlfcn.h>

namespace switchlower::bench
{
namespace
{

void *
checked (void *result)
{
  if (result == nullptr)
    throw std::runtime_error (dlerror ());
  return result;
}

} // namespace

void *
link_and_load (const fs::path &library, const fs::path &pad,
               const std::vector<fs::path> &objects)
{
  const fs::path list = library.string () + ".objects";
  std::string words;
  for (const fs::path &object : objects)
    words += quote (pad) + " " + quote (object) + "\n";
  write_file (list, words);
  run (format ("ld -shared @%s -lc -o %s", quote (list), quote (library)));
  return checked (dlopen (library.c_str (), RTLD_NOW | RTLD_LOCAL));
}

double
time_kernel (void *library, const std::string &name, const void *input,
             size_t count, std::string &checksum)
{
  const auto function
      = reinterpret_cast<unsigned (*) (const void *, unsigned long)> (
          checked (dlsym (library, name.c_str ())));
  const auto start = std::chrono::steady_clock::now ();
  const unsigned result = function (input, count);
  const std::chrono::duration<double, std::nano> elapsed
      = std::chrono::steady_clock::now () - start;
  checksum = std::to_string (result);
  return elapsed.count () / static_cast<double> (count);
}

void
race (const options &settings, const std::string &what, unsigned round,
      figures &best,
      const std::function<double (size_t who, std::string &checksum)> &time)
{
  std::vector<std::string> checksums (best.size ());
  for (size_t turn = 0; turn < best.size (); ++turn)
    {
      // Whoever goes first may find the input out of cache, so that rotates.
      const size_t who = (turn + round) % best.size ();
      best[who] = std::min (best[who], time (who, checksums[who]));
    }
  check_agreement (settings, what, checksums);
}

} // namespace switchlower::bench
