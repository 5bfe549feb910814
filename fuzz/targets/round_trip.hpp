#pragma once

#include <string>

#include "base/error.hpp"
#include "finding.hpp"
#include "gen/format/reader.hpp"
#include "gen/format/writer.hpp"

namespace lockstep::targets {

/// Aborts with a report unless writing the case and reading it strictly gives it back.
inline void require_round_trip(const gen::Format& format, const gen::Case& input) {
  const std::string text = gen::write(format, input);
  std::string cause = "it reads as another case";
  try {
    if (gen::read_strictly(format, text) == input) return;
  } catch (const Error& error) {
    cause = error.what();
  }
  abort_with("a written case does not read back: {}\nformat:\n{}\ncase:\n{}", cause, format.text,
             text);
}

}  // namespace lockstep::targets
