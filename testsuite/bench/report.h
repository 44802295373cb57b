// Tables of figures, and the means that sum them up.

#ifndef SWITCHLOWER_BENCH_REPORT_H
#define SWITCHLOWER_BENCH_REPORT_H

#include "options.h"

#include <limits>

namespace switchlower::bench
{

// A time or a size for each compiler, in the order of options::compilers.
using figures = std::vector<double>;

// What any timing improves on.
constexpr double untimed = std::numeric_limits<double>::infinity ();

// The least figure of any peer.
double best_peer (const figures &of);

// The subject's speedups, where the figures are times.
double over_best_peer (const figures &times);
double over_baseline (const figures &times);

// "BEST PEER/SUBJECT = SPEEDUP".
std::string times_and_speedup (const figures &times, int decimals);

// Each compiler's arithmetic mean.
figures mean_figures (const std::vector<figures> &samples);

// Not a number, which prints as a dash, if there are no VALUES.
double geometric_mean (const std::vector<double> &values);

double median (std::vector<double> values);

// Throws unless every compiler's build of WHAT gave the same checksum.
void check_agreement (const options &settings, const std::string &what,
                      const std::vector<std::string> &checksums);

// Named speedups, summed up by their geometric mean and the worst of them.
class summary
{
public:
  inline static const std::vector<std::string> heading
      = { "mean", "worst", "where" };

  void add (const std::string &name, double speedup);

  bool
  empty () const
  {
    return m_speedups.empty ();
  }

  // What goes under the heading.
  std::vector<std::string> cells (int decimals = 2) const;

private:
  std::vector<std::string> m_names;
  std::vector<double> m_speedups;
};

// Summaries by name, in the order of their first use.
class summaries
{
public:
  summary &operator[] (const std::string &name);

  // NAMES heads the first column.
  void print (const std::string &title, const std::string &names) const;

private:
  std::vector<std::pair<std::string, summary>> m_all;
};

// One row of a table under construction.
class row
{
public:
  row &text (const std::string &cell);
  row &texts (const std::vector<std::string> &more);
  row &number (double value, int decimals = 2);
  row &numbers (const std::vector<double> &values, int decimals = 2);
  row &labels (const std::vector<compiler> &compilers);

  std::vector<std::string> cells;
};

// Prints Markdown, ready for the manual.  The first row is the heading.
void print_table (const std::string &title, const std::vector<row> &rows);

} // namespace switchlower::bench

#endif
