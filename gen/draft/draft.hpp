// Drafts a format from samples and a statement.
//
// The statement becomes sentences of tokens, and those an outline of the input. A search finds the
// shape that fits every sample and strays least from that outline. The sentences are then read for
// claims about the shape's fields, and the format's own reader tries each claim on the samples.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace lockstep::drafting {

inline constexpr std::size_t max_statement_bytes = 256 << 10;
inline constexpr std::size_t max_samples_bytes = 4 << 20;

struct Limits {
  std::optional<double> seconds;
  std::optional<double> mebibytes;
  std::optional<double> tolerance;
  /// More than one answer may be right.
  bool needs_checker = false;
};

struct Drafted {
  enum class Source : std::uint8_t { statement, both, samples, nothing };

  /// Accepts every sample, and can generate.
  std::string format;
  Source shape_from = Source::nothing;
  /// Sentences about the input, or clauses of them, that the format does not reflect.
  std::vector<std::string> unused;
  /// Those of which a part goes against a sample as read, or is beyond the format language.
  std::vector<std::string> contradicted;
  Limits limits;
};

/// The statement may be empty. Throws Error if no format can hold the samples.
Drafted draft_format(const std::vector<std::string>& samples, const std::string& statement);

}  // namespace lockstep::drafting
