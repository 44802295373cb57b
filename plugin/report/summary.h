// Sums up the records of a build for a person to read.

#ifndef SWITCHLOWER_REPORT_SUMMARY_H
#define SWITCHLOWER_REPORT_SUMMARY_H

#include "report/record.h"

#include <iosfwd>

namespace switchlower
{

// TEXT with \xNN for each byte that a terminal might do more with than show.
std::string printable (const std::string &text);

// The hottest copy of each site.
std::vector<site_record> distinct_sites (std::vector<site_record> records);

// The totals, and at most TOP each of the gains and of the missed chances.
void print_summary (std::ostream &out, const std::vector<site_record> &sites,
                    std::size_t top);
// A line for each site, in the order of their ids.
void print_list (std::ostream &out, std::vector<site_record> sites);

} // namespace switchlower

#endif
