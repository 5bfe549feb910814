#pragma once

#include "gen/draft/moves.hpp"

namespace lockstep::drafting {

/// The cheapest reading that fits every sample, with each field's tokens and type. With an empty
/// outline, that is the simplest one. Nothing if a bounded search finds none.
std::optional<Reading> find_shape(const Outline& outline, const std::vector<Rows>& samples);

/// Any number of lines with any number of tokens.
Shape shapeless(const std::vector<Rows>& samples);

}  // namespace lockstep::drafting
