// A benchmark and its gate in words, for the terminal and the page alike.
#pragma once

#include "cli/report/facts.hpp"

namespace lockstep::cli::report {

/// What is shown of a measurement. A program that failed has its verdict in place of a time, and no
/// figure that could make it look quick.
struct Figures {
  std::string time;
  std::string memory;
  std::string blocks;
  std::string growth;
};
Figures figures_of(const Measurement& measurement);

/// The program's name, marked if it is the one that the others are held against.
std::string series_label(const Series& series);

/// A heading, and then a row for each input and program.
std::vector<std::vector<std::string>> benchmark_table(const Benchmark& benchmark);
/// What the table leaves unsaid.
Facts benchmark_notes(const Benchmark& benchmark);

/// What was compared, and then each regression, or else the nearest thing to one.
Facts gate_facts(const Gate& gate);

}  // namespace lockstep::cli::report
