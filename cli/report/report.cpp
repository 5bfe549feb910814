#include "cli/report/report.hpp"

namespace lockstep::cli::report {

std::string Entry::rerun(const Finding& finding) const {
  const std::string program = (program_argument.starts_with('-') ? "./" : "") + program_argument;
  return shell_line(Words{"lockstep", "replay"} + problem_flags +
                    Words{program, "--input", finding.saved});
}

bool Report::has_failure() const {
  return (verification && verification->has_failed()) || (suite && !suite->survivors.empty()) ||
         std::ranges::any_of(entries, &Entry::has_failed);
}

}  // namespace lockstep::cli::report
