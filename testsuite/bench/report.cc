// Computes means and prints tables.

#include "report.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>

namespace switchlower::bench
{

double
best_peer (const figures &of)
{
  return *std::min_element (of.begin () + baseline, of.end ());
}

double
over_best_peer (const figures &times)
{
  return best_peer (times) / times[subject];
}

double
over_baseline (const figures &times)
{
  return times[baseline] / times[subject];
}

std::string
times_and_speedup (const figures &times, int decimals)
{
  const row both
      = row ().numbers ({ best_peer (times), times[subject] }, decimals);
  return format ("%s/%s = %5.2f", both.cells[0], both.cells[1],
                 over_best_peer (times));
}

figures
mean_figures (const std::vector<figures> &samples)
{
  figures mean (samples.front ().size ());
  for (const figures &sample : samples)
    for (size_t who = 0; who < mean.size (); ++who)
      mean[who] += sample[who] / static_cast<double> (samples.size ());
  return mean;
}

double
geometric_mean (const std::vector<double> &values)
{
  if (values.empty ())
    return std::nan ("");
  double sum = 0;
  for (const double value : values)
    sum += std::log (value);
  return std::exp (sum / static_cast<double> (values.size ()));
}

double
median (std::vector<double> values)
{
  std::sort (values.begin (), values.end ());
  return (values[(values.size () - 1) / 2] + values[values.size () / 2]) / 2;
}

void
check_agreement (const options &settings, const std::string &what,
                 const std::vector<std::string> &checksums)
{
  for (size_t peer = baseline; peer < checksums.size (); ++peer)
    if (checksums[peer] != checksums[subject])
      throw std::runtime_error (format ("%s: our checksum is not that of %s",
                                        what, settings.compilers[peer].label));
}

void
summary::add (const std::string &name, double speedup)
{
  m_names.push_back (name);
  m_speedups.push_back (speedup);
}

std::vector<std::string>
summary::cells (int decimals) const
{
  if (empty ())
    return std::vector<std::string> (heading.size (), "-");
  const auto worst = std::min_element (m_speedups.begin (), m_speedups.end ());
  return row ()
      .numbers ({ geometric_mean (m_speedups), *worst }, decimals)
      .text (m_names[worst - m_speedups.begin ()])
      .cells;
}

summary &
summaries::operator[] (const std::string &name)
{
  for (auto &[known, found] : m_all)
    if (known == name)
      return found;
  return m_all.emplace_back (name, summary ()).second;
}

void
summaries::print (const std::string &title, const std::string &names) const
{
  std::vector<row> rows{ row ().text (names).texts (summary::heading) };
  for (const auto &[name, set] : m_all)
    rows.push_back (row ().text (name).texts (set.cells ()));
  print_table (title, rows);
}

row &
row::text (const std::string &cell)
{
  cells.push_back (cell);
  return *this;
}

row &
row::texts (const std::vector<std::string> &more)
{
  cells.insert (cells.end (), more.begin (), more.end ());
  return *this;
}

row &
row::number (double value, int decimals)
{
  return text (std::isfinite (value) ? format (
                   "%s", boost::io::group (std::fixed,
                                           std::setprecision (decimals), value))
                                     : "-");
}

row &
row::numbers (const std::vector<double> &values, int decimals)
{
  for (const double value : values)
    number (value, decimals);
  return *this;
}

row &
row::labels (const std::vector<compiler> &compilers)
{
  for (const compiler &each : compilers)
    text (each.label);
  return *this;
}

void
print_table (const std::string &title, const std::vector<row> &rows)
{
  std::vector<size_t> widths (rows.front ().cells.size (), 3);
  for (const row &line : rows)
    for (size_t i = 0; i < widths.size (); ++i)
      widths[i] = std::max (widths[i], line.cells.at (i).size ());

  const auto print = [&] (const row &line) {
    for (size_t i = 0; i < widths.size (); ++i)
      std::cout << "| " << (i == 0 ? std::left : std::right)
                << std::setw (static_cast<int> (widths[i])) << line.cells[i]
                << ' ';
    std::cout << "|\n";
  };
  row rule;
  for (const size_t width : widths)
    rule.text (std::string (width - 1, '-')
               + (rule.cells.empty () ? '-' : ':'));

  std::cout << '\n' << title << "\n\n";
  print (rows.front ());
  print (rule);
  std::for_each (rows.begin () + 1, rows.end (), print);
  std::cout << std::flush;
}

} // namespace switchlower::bench
