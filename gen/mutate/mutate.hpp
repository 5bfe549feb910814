#pragma once

#include <span>

#include "gen/format/format.hpp"

namespace lockstep::gen {

/// The two sides of a comparison that a program made.
struct Hint {
  Value seen = 0;
  Value wanted = 0;
};

struct MutationOptions {
  /// About how large the result may grow.
  std::size_t max_cells = 2000;
  /// Another case to splice repetitions from.
  std::span<const Cell> donor;
  /// What the program compared when it ran on the input.
  std::span<const Hint> hints;
};

/// A legal case near `input`: after a few random edits, or `input` itself if none was possible.
Case mutate(const Format& format, const Case& input, Random& random,
            const MutationOptions& options = {});

}  // namespace lockstep::gen
