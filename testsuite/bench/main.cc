// switchbench: measures one compiler's switches beside its peers'.

#include "benchmarks.h"

#include <iostream>

int
main (int argc, char **argv)
try
  {
    using namespace switchlower::bench;
    const std::optional<options> settings = parse_options (argc, argv);
    if (!settings)
      return EXIT_SUCCESS;

    const std::map<std::string, void (*) (const options &)> benchmarks = {
      { "dispatch", bench_dispatch },
      { "contexts", bench_contexts },
      { "runs", bench_runs },
      { "size", bench_size },
      { "compile-time", bench_compile_time },
      { "programs", bench_programs },
      { "sparc", bench_sparc },
      { "strings", bench_strings },
      { "reach", bench_reach },
    };
    const auto chosen = benchmarks.find (settings->benchmark);
    if (chosen == benchmarks.end ())
      throw std::runtime_error ("there is no benchmark called '"
                                + settings->benchmark + "'; see --help");

    std::cout << format ("## %s, seed %d\n\n", settings->benchmark,
                         settings->seed);
    for (const compiler &each : settings->compilers)
      std::cout << format ("- %s: %s\n", each.label, each.version);
    std::cout << std::flush;
    chosen->second (*settings);
    std::cout << '\n';
    return EXIT_SUCCESS;
  }
catch (const std::exception &error)
  {
    std::cerr << "switchbench: " << error.what () << '\n';
    return EXIT_FAILURE;
  }
