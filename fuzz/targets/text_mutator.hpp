// The format-aware mutator, from text to text, as a fuzzing engine needs it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "gen/format/format.hpp"

namespace lockstep::targets {

/// A legal input in canonical text: usually near `input`, and now and then a fresh one, as it
/// always is if `input` is illegal. Operations are spliced in from `donor` if that is legal. Empty
/// if a few tries gave nothing within `max_bytes`.
std::string mutate_text(const gen::Format& format, std::string_view input, std::string_view donor,
                        std::size_t max_bytes, std::uint64_t seed);

}  // namespace lockstep::targets
