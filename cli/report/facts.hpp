// The sentences that every form of report shares.
#pragma once

#include "cli/report/report.hpp"

namespace lockstep::cli::report {

struct Fact {
  std::string label;
  std::string text;
};
using Facts = std::vector<Fact>;

/// What went wrong, beyond the verdict's name.
Facts causes(const Finding& finding);
/// "n = 3, q = 2; minimal".
std::string input_caption(const Entry& entry, const Finding& finding);
/// Where it came from, where it is, and how to see it again.
Facts whereabouts(const Report& report, const Entry& entry, const Finding& finding);
/// What the program was put through, and up to what size its answers were checked.
Facts coverage(const Report& report, const Entry& entry);
/// Requires an entry of `worst`.
Facts worst_case(const Report& report, const Entry& entry);

/// "solution.cpp:12".
std::string headline(const Survivor& survivor);
/// Its diff, and the test to add.
Facts survivor_facts(const Survivor& survivor);
/// A sentence on what hardening did for a suite.
std::string hardening_text(const Hardening& hardening);

/// "1.2 M".
std::string rounded(double number);
/// "12 MiB", rounded up.
std::string mebibytes(std::size_t bytes);
/// "35 ms", "1.20 s".
std::string seconds(Seconds time);

}  // namespace lockstep::cli::report
